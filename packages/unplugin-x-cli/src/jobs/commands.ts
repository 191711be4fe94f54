import { findJobTool, type Job } from '@x-cli/compiler'
import {
  byDeclaredName,
  CallError,
  type CliTool,
  type Ir,
  kindTraits,
  shortNameOf,
  type UpstreamTool,
  withDefaults,
} from '@x-cli/ir'
import type { CatalogueOptions, Platform } from '@x-cli/runtime'
import { loadCommandReader } from '@x-cli/serve/serving'
import { isEqual } from '@x-cli/util'

type RunCommand = NonNullable<Platform['runCommand']>

export interface RecordedCommands {
  answer: RunCommand
  answerUpstream: CatalogueOptions['answerUpstream']
  /** The ids of the tools whose real program ran. */
  started: Set<string>
  /** Why each call could not be answered. A script may catch that, and the job must still fail. */
  gaps: Set<string>
}

/** Answers CLI and MCP tools with the job's recorded output. Only with `runReal` does a call that has none really run. */
export function createRecordedCommands(
  job: Job,
  ir: Ir,
  runReal: RunCommand | undefined,
  isMock: boolean,
): RecordedCommands {
  const [started, gaps] = [new Set<string>(), new Set<string>()]
  /** Gives nothing where the real tool is to run, or where `canDoWithout`. */
  function findOutput(
    tool: CliTool | UpstreamTool,
    given: Record<string, unknown>,
    canDoWithout = false,
  ): Job['commands'][string][number] | undefined {
    const args = withDefaults(tool.input, given)
    const named = { ...args, ...byDeclaredName(tool, args) }
    const outputs = Object.entries(job.commands).flatMap(([name, all]) =>
      findJobTool(ir, name)?.id === tool.id ? all : [],
    )
    const output = outputs.find(({ when }) => Object.entries(when).every(([arg, value]) => isEqual(named[arg], value)))
    if (output || (canDoWithout && outputs.length === 0)) return output
    if (runReal) {
      started.add(tool.id)
      return undefined
    }
    const which = outputs.length > 0 ? ' for these arguments' : ''
    const gap = `The ${kindTraits(tool).noun} ${shortNameOf(ir, tool)} has no recorded output${which}, and no program was run. Add it under "commands".`
    gaps.add(gap)
    throw new CallError('NOT_ALLOWED', gap)
  }
  return {
    async answer(tool, given, options) {
      const output = findOutput(tool, given)
      return output ? (await loadCommandReader())(tool, output, options) : (runReal as RunCommand)(tool, given, options)
    },
    answerUpstream(tool, given) {
      const output = findOutput(tool, given, isMock)
      return (
        output && {
          content: [{ type: 'text', text: output.stdout || output.stderr }],
          isError: Boolean(output.exitCode),
        }
      )
    },
    started,
    gaps,
  }
}
