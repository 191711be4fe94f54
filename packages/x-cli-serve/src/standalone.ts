// The runtime as one file. It lies in a skill's scripts/ folder, and serves that skill.
import { fileURLToPath } from 'node:url'
import { loadRuntime } from './start/carried.js'

void loadRuntime(import.meta.url)({ skill: fileURLToPath(new URL('..', import.meta.url)) })
