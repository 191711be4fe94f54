// The runtime as one file, for the command x-cli-serve. It has no skill of its own.
import { loadRuntime } from './start/carried.js'

void loadRuntime(import.meta.url)()
