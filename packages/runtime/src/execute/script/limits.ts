import { SCRIPT_TIMEOUT_MS } from '@x-cli/ir'
import type { ScriptOptions } from '../../core/options.js'

export interface ScriptLimits {
  timeoutMs: number
  calls: number
  memoryBytes: number
}

export const scriptLimits = (options: ScriptOptions): ScriptLimits => ({
  timeoutMs: options.scriptTimeoutMs ?? SCRIPT_TIMEOUT_MS,
  calls: options.scriptCalls ?? 1000,
  memoryBytes: (options.scriptMemoryMb ?? 128) * 2 ** 20,
})
