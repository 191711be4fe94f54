// No test may read or write the logins of whoever runs it.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { afterAll } from 'vitest'

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-state-'))
process.env.X_CLI_HOME = folder
afterAll(() => fs.rmSync(folder, { recursive: true, force: true }))
