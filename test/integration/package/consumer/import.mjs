import { result } from './everything.mjs'

console.log(JSON.stringify(await result))
