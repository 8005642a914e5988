// Checks that `shrink` loses nothing on whole pages, alone and before another converter.

import { basename } from 'node:path'
import { auditConverter, auditRoundTrip, auditWriteBack, CONVERTERS } from '../../harness/audit/document'
import { readSamples } from '../../harness/corpus/samples'
import { getPeerVersion } from '../../harness/peers'
import { publishResults, renderMarkdownTable } from '../lib/report'
import { DOCS_PAGE, reportFailure } from './report'

const pages = readSamples('pages').map(({ id, text }) => ({
  name: basename(id),
  text,
  isMarkdown: id.endsWith('.md'),
}))
type Page = (typeof pages)[number]
const htmlPages = pages.filter(({ isMarkdown }) => !isMarkdown)

function runCheck(checkName: string, selectedPages: Page[], findFaults: (page: Page) => string[]): string[] {
  const passedPages = selectedPages.filter((page) => {
    const faults = findFaults(page)
    for (const fault of faults) reportFailure(`${page.name}: ${fault}`)
    return faults.length === 0
  })
  return [checkName, `${passedPages.length} of ${selectedPages.length}`]
}

export function publishChecks(): void {
  const checkRows = [
    runCheck('`expand(shrink(page, { tidy: false }))` has the same prose and tables', pages, (page) =>
      auditRoundTrip(page.text, page.isMarkdown),
    ),
    runCheck('`expand(shrink(page), { original: page })` equals the page', pages, ({ text }) =>
      auditWriteBack(text),
    ),
    ...Object.entries(CONVERTERS).map(([name, convert]) =>
      runCheck(
        `Every block outside a layout table is preserved by ${name} ${getPeerVersion(name.toLowerCase())}`,
        htmlPages,
        ({ text }) => auditConverter(text, convert),
      ),
    ),
  ]
  publishResults('documents-checks', renderMarkdownTable(['Check', 'Pages that pass'], checkRows), DOCS_PAGE)
}
