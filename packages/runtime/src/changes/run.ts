import type { Callable } from '@x-cli/ir'
import type { Run } from '../core/run.js'
import type { Invoker } from '../core/types.js'

const createRunId = (): string => `run-${crypto.randomUUID().replaceAll('-', '').slice(0, 12)}`

export function createRun(invoker: Invoker & Pick<Run, 'ir' | 'allowedFor'>, tool: Callable): Run {
  const { ir, allowedFor } = invoker
  return {
    id: createRunId(),
    tool: tool.id,
    ir,
    invoker,
    allowedFor,
    seen: new Map(),
    seenBy: new Map(),
    seenById: new Map(),
    listed: new Map(),
    notApplied: [],
    revision: 0,
    extraPages: 0,
    recorded: 0,
    written: 0,
  }
}
