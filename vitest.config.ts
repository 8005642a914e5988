import { defineConfig } from 'vitest/config'

// The tests build the command at a new path in each run, which would fill the user's compile cache.
process.env.NODE_DISABLE_COMPILE_CACHE = '1'

const MINUTE = 60_000

/** Checks that need more than npm: real tables, a browser, a packed tarball, other programs or models. */
const INTEGRATION_SUITES = ['browser', 'corpus', 'package', 'recipes', 'models']

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{test,bench}/**/*.test.ts'],
          exclude: ['test/integration/**', '**/node_modules/**'],
          testTimeout: 2 * MINUTE,
          hookTimeout: 2 * MINUTE,
        },
      },
      ...INTEGRATION_SUITES.map((name) => ({
        test: {
          name,
          include: [`test/integration/${name}/**/*.test.ts`],
          testTimeout: 20 * MINUTE,
          hookTimeout: 20 * MINUTE,
          fileParallelism: false,
        },
      })),
    ],
  },
})
