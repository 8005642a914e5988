const entries = [
  require('tablefold'),
  require('tablefold/markdown'),
  require('tablefold/tokens'),
  require('tablefold/qa'),
  require('tablefold/adapt'),
]

import('./use.mjs').then(async ({ callEntryPoints }) =>
  console.log(JSON.stringify(await callEntryPoints(...entries))),
)
