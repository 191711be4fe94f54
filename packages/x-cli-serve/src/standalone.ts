// A skill's scripts/x-cli-serve.mjs, which serves that skill.
import { fileURLToPath } from 'node:url'
import { loadRuntime } from './start/load-runtime.js'

void loadRuntime(import.meta.url)({ skill: fileURLToPath(new URL('..', import.meta.url)) })
