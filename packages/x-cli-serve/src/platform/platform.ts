import type { Platform } from '@x-cli/runtime'
import { createNetwork } from '../network/network.js'
import type { TlsSettings } from '../network/tls.js'
import { timeLimit } from './time-limit.js'

/** Node's side of a runtime, without any access to files. Nothing starts before its first use. */
export const nodePlatform = (tls: TlsSettings = {}): Platform => ({
  network: createNetwork(tls),
  runCommand: async (...args) => (await import('../process/run.js')).runCliTool(...args),
  timeLimit,
  sandbox: async (...args) => (await import('../sandbox/threads.js')).runInThread(...args),
})
