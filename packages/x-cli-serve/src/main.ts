// The command x-cli-serve, which has no skill of its own.
import { loadRuntime } from './start/load-runtime.js'

void loadRuntime(import.meta.url)()
