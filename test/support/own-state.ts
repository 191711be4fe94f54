// Runs before each test file, so that no test depends on whoever runs it or on the file that ran before.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { afterAll, vi } from 'vitest'

// No test may read or write the user's logins.
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-state-'))
process.env.X_CLI_HOME = folder

afterAll(() => {
  vi.useRealTimers().unstubAllEnvs().unstubAllGlobals().restoreAllMocks()
  fs.rmSync(folder, { recursive: true, force: true })
})
