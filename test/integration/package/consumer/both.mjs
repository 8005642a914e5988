// A program that loads the ESM and the CommonJS build at once.

import { createRequire } from 'node:module'
import * as imported from 'tablefold'

const required = createRequire(import.meta.url)('tablefold')

function captureError({ compress }) {
  try {
    compress('no table')
  } catch (error) {
    return error
  }
}

console.log(
  JSON.stringify({
    twoCopies: imported.TablefoldError !== required.TablefoldError,
    importedIsRequired: captureError(imported) instanceof required.TablefoldError,
    requiredIsImported: captureError(required) instanceof imported.TablefoldError,
    anyError: new Error() instanceof imported.TablefoldError,
  }),
)
