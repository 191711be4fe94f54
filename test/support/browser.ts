import fs from 'node:fs'
import path from 'node:path'
import { chromium } from 'playwright-core'
import { afterAll, onTestFinished } from 'vitest'

let browser
afterAll(async () => (await browser)?.close())

function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, 'chromium'))
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file))
  if (!executablePath) throw new Error('Install Chromium, or name it in the CHROMIUM variable.')
  return chromium.launch({ executablePath })
}

/** A blank page with storage of its own, until the test ends. The tests of a file share the machine's Chromium. */
export async function newPage(options = {}) {
  browser ??= launch()
  const context = await (await browser).newContext(options)
  onTestFinished(() => context.close())
  return context.newPage()
}
