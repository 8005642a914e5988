import { result } from './everything.mjs'

const worker = new Worker(new URL('./worker.mjs', import.meta.url), { type: 'module' })
const workerResult = new Promise((resolve, reject) => {
  worker.onmessage = ({ data }) => resolve(data)
  worker.onerror = reject
})

globalThis.results = Promise.all([result, workerResult])
