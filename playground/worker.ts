// The worker's entry point. Parsing and token counting run here, so that a large input does not block the page.

import { convertInput } from './convert'
import type { ConversionRequest } from './messages'

addEventListener('message', async ({ data }: MessageEvent<ConversionRequest>) => {
  postMessage(await convertInput(data))
})
