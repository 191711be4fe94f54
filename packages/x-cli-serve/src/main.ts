import { runServeProgram } from './run.js'

await runServeProgram()
