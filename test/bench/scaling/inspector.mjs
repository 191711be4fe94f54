// The inspector in Chromium: the processor time of its server and of the page's main thread.
import { chromium } from 'playwright-core'
import which from 'which'
import { writeTexts } from '../documents.mjs'
import { startDaemon, stopAll, X } from '../processes.mjs'
import { createDocument } from './inputs.mjs'

const firstTool = (page) => page.locator('aside a').first().waitFor()

async function filter(page) {
  await page.getByRole('searchbox').fill('update retail order')
  await page.locator('aside a').first().getByText('Update retail order').waitFor()
  await page.getByRole('searchbox').fill('')
  await page.locator('aside a').first().getByText('List retail order').waitFor()
}

const inspecting = (counted) => async (size, dir) => {
  const document = writeTexts(dir, { 'api.json': JSON.stringify(createDocument(size)) })
  return async () => {
    const server = startDaemon([X, 'inspect', document, '--port', '0'], dir)
    const [url] = (await server.lineMatching(/__x-cli/)).match(/http\S+/)
    const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? which.sync('chromium') })
    try {
      const page = await browser.newPage()
      const devtools = await page.context().newCDPSession(page)
      await devtools.send('Performance.enable', { timeDomain: 'threadTicks' })
      async function cost(work) {
        const before = (await server.vitals()).afterMs + (await pageMs())
        await work(page)
        return (await server.vitals()).cpuMs + (await pageMs()) - before
      }
      async function pageMs() {
        const { metrics } = await devtools.send('Performance.getMetrics')
        return metrics.find(({ name }) => name === 'TaskDuration').value * 1000
      }
      const load = await cost(() => page.goto(url).then(() => firstTool(page)))
      return counted === 'load' ? load : await cost(filter)
    } finally {
      await browser.close()
      stopAll()
    }
  }
}

export const INSPECTOR = [
  ['The inspector: loading # operations', 250, inspecting('load')],
  ['↳ filtering them', 250, inspecting('filter')],
]
