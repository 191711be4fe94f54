// The runtime as one file. It lies in a skill's scripts/ folder, and serves that skill.
import { fileURLToPath } from 'node:url'
import { runServeProgram } from './run.js'

await runServeProgram({ skill: fileURLToPath(new URL('..', import.meta.url)) })
