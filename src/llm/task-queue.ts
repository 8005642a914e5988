// Serializes asynchronous tasks, for the mutations of a `TableIndex` and the rule generation of a `TableAdapter`.

import { invokeCallback } from './callback'

export class TaskQueue {
  readonly #tails = new Map<string, Promise<unknown>>()

  /**
   * Runs `task` after all earlier tasks with the same `key` have settled. If `signal` aborts during the wait, the
   * result rejects immediately and `task` does not run. A failure or an abort does not affect other tasks.
   */
  enqueueTask<Result>(task: () => Promise<Result>, key = '', signal?: AbortSignal): Promise<Result> {
    const previous = this.#tails.get(key)
    const result = invokeCallback('the previous task', () => previous, signal).then(task)
    const tail = Promise.allSettled([previous, result]).then(() => {
      if (this.#tails.get(key) === tail) this.#tails.delete(key)
    })
    this.#tails.set(key, tail)
    return result
  }
}
