name: Publish

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: check
    runs-on: ubuntu-latest
    environment: npm
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: npm ci
      - name: The tag names the version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      # npm accepts provenance only if the package names the repository that built it.
      - run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      # Authenticates by trusted publishing, so there is no token to store.
      - run: npm publish --provenance --access public
