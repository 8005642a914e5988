// Sends requests to the worker, one at a time. Only the latest request is answered.

import { getElement } from './dom'
import type { ConversionRequest, ConversionResult } from './messages'

/** A superseded request that runs longer is aborted. A new worker has to load the tokenizer again. */
const ABORT_TIMEOUT_MS = 2000

interface Task {
  request: ConversionRequest
  resolve: (result: ConversionResult | undefined) => void
}

// A page on a file: URL cannot load a worker from a second file.
const workerUrl = URL.createObjectURL(
  new Blob([getElement('worker').textContent], { type: 'text/javascript' }),
)

let worker: Worker | undefined
let runningTask: Task | undefined
let queuedTask: Task | undefined
let abortTimer: number | undefined

function createWorker(): Worker {
  const created = new Worker(workerUrl)
  created.onmessage = ({ data }: MessageEvent<ConversionResult>) => finishTask(data)
  created.onerror = ({ message }) =>
    abortTask(`The conversion failed: ${message ?? 'the worker did not start'}`)
  return created
}

function startTask(task: Task): void {
  runningTask = task
  worker ??= createWorker()
  worker.postMessage(task.request)
}

function finishTask(result: ConversionResult): void {
  clearTimeout(abortTimer)
  const nextTask = queuedTask
  runningTask?.resolve(nextTask ? undefined : result)
  runningTask = queuedTask = undefined
  if (nextTask) startTask(nextTask)
}

function abortTask(error: string): void {
  worker?.terminate()
  worker = undefined
  finishTask({ error })
}

/** Resolves to undefined if a later request supersedes `request`. */
export function requestConversion(request: ConversionRequest): Promise<ConversionResult | undefined> {
  return new Promise((resolve) => {
    if (!runningTask) return startTask({ request, resolve })
    if (queuedTask) queuedTask.resolve(undefined)
    else abortTimer = window.setTimeout(() => abortTask('The conversion was superseded.'), ABORT_TIMEOUT_MS)
    queuedTask = { request, resolve }
  })
}
