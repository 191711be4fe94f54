import fs from 'node:fs'
import path from 'node:path'
import { chromium } from 'playwright-core'
import { onTestFinished } from 'vitest'

/** A blank page in the machine's Chromium, which closes when the test ends. */
export async function newPage() {
  const onPath = process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, 'chromium'))
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file))
  if (!executablePath) throw new Error('Install Chromium, or name it in the CHROMIUM variable.')
  const browser = await chromium.launch({ executablePath })
  onTestFinished(() => browser.close())
  return browser.newPage()
}
