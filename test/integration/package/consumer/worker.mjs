import { result } from './everything.mjs'

result.then((value) => postMessage(value))
