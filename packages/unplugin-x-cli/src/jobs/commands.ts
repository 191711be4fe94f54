import { findJobTool, type Job } from '@x-cli/compiler'
import { byDeclaredName, CallError, type Ir, shortNameOf, withDefaults } from '@x-cli/ir'
import type { Platform } from '@x-cli/runtime'
import { loadCommandReader } from '@x-cli/serve/serving'
import { isEqual } from '@x-cli/util'

type RunCommand = NonNullable<Platform['runCommand']>

export interface RecordedCommands {
  answer: RunCommand
  /** The ids of the tools whose real program ran. */
  started: Set<string>
  /** Why each call could not be answered. A script may catch that, and the job must still fail. */
  gaps: Set<string>
}

/** Answers CLI tools with the job's recorded output. Only `runReal` starts a program, for a call that has none. */
export function createRecordedCommands(job: Job, ir: Ir, runReal: RunCommand | undefined): RecordedCommands {
  const [started, gaps] = [new Set<string>(), new Set<string>()]
  const answer: RunCommand = async (tool, given, options) => {
    const args = withDefaults(tool.input, given)
    const named = { ...args, ...byDeclaredName(tool, args) }
    const outputs = Object.entries(job.commands).flatMap(([name, all]) =>
      findJobTool(ir, name)?.id === tool.id ? all : [],
    )
    const output = outputs.find(({ when }) => Object.entries(when).every(([arg, value]) => isEqual(named[arg], value)))
    if (output) return (await loadCommandReader())(tool, output, options)
    if (runReal) {
      started.add(tool.id)
      return runReal(tool, given, options)
    }
    const which = outputs.length > 0 ? ' for these arguments' : ''
    const gap = `The CLI tool ${shortNameOf(ir, tool)} has no recorded output${which}, and no program was run. Add it under "commands".`
    gaps.add(gap)
    throw new CallError('NOT_ALLOWED', gap)
  }
  return { answer, started, gaps }
}
