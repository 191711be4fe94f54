// One job's runtime: a backend of its own, which the agent and the owner reach under different rules.

import path from 'node:path'
import { isWrite, type Job, type JobCaller } from '@x-cli/compiler'
import { type Envelope, type Ir, mapEndpoints, type Tool, toolById } from '@x-cli/ir'
import {
  type AuditEntry,
  type CallContext,
  type Catalogue,
  type CatalogueOptions,
  type Sandbox,
  type ServedSkill,
  serveIr,
} from '@x-cli/runtime'
import { resolveOptions } from '@x-cli/serve/serving'
import { memoize } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { type BackendFlags, toBackendOptions } from './backend.js'
import { createRecordedCommands, type RecordedCommands } from './commands.js'

/** Enough to undo whatever a script's own limits let it write. */
export const UNDO_LIMITS = { scriptCalls: 100_000, scriptTimeoutMs: 600_000 }

/** A skill, and the caller to name in each of its calls. */
export interface Access {
  skill: ServedSkill
  context: CallContext
}

/** A write that was made, or may have been. */
export interface MadeWrite extends Pick<AuditEntry, 'run' | 'record' | 'outcome'> {
  tool: Tool
  caller: JobCaller
}

export interface JobRuntime {
  /** The skill as the job's caller has it, under every rule. */
  agent: Access
  /** Every write so far, in order, whoever made it and however. */
  writes: MadeWrite[]
  /** The agent's calls that have ended, refused ones too. */
  calls: AuditEntry[]
  commands: RecordedCommands
  /** The global variables of the scripts that start from now on. */
  variables: Record<string, unknown>
  runAsOwner(code: string, isReadOnly?: boolean): Promise<Envelope>
  /** The owner's access to a caller's runs, which an interruption does not end. */
  openUndo(caller: JobCaller): { catalogue: Catalogue; context: CallContext }
  close(): Promise<void>
}

/**
 * The skill without the rules that say what an agent may do. `fixed`, `hide` and `mask` stay: they make a tool's
 * arguments and its tenant, and keep private values out of a log.
 */
const liftRules = memoize((ir: Ir): Ir => {
  function lift<Kind extends Tool>(tool: Kind): Kind {
    if (!tool.rules) return tool
    const { roles, restrict, available_when, confirm, confirms, workflow_only, ...rules } = tool.rules
    return { ...tool, rules }
  }
  const { writes, workflow_only, endpoints, ...lifted } = mapEndpoints(ir, lift)
  const [cli_tools, workflows] = [ir.cli_tools.map(lift), ir.workflows.map(lift)]
  return {
    ...lifted,
    endpoints: { ...endpoints, ...workflow_only },
    api_tools: ir.api_tools?.map(lift),
    cli_tools,
    workflows,
  }
})

/** `signal` ends the scripts, and lets their writes under way finish, so that those can be undone. */
export async function openJobRuntime(job: Job, ir: Ir, flags: BackendFlags, signal?: AbortSignal): Promise<JobRuntime> {
  const isMock = flags.baseUrl === undefined
  // Plans and counters stay in memory, so that no job meets those of another.
  const { store, platform, ...options } = await resolveOptions({
    ...toBackendOptions(flags, ir),
    projectFiles: path.dirname(job.file),
  })
  const runReal = !isMock && flags.allowCliTools ? platform?.runCommand : undefined
  const commands = createRecordedCommands(job, ir, runReal, isMock)
  const [writes, calls]: [MadeWrite[], AuditEntry[]] = [[], []]
  const variables = {}
  const runInSandbox = platform?.sandbox as Sandbox
  const sandbox: Sandbox = (script, host, ended) =>
    runInSandbox(
      { ...script, variables: stringifyJson(variables) },
      host,
      AbortSignal.any([ended, signal ?? []].flat()),
    )

  const toContext = ({ jwt, context }: JobCaller): CallContext => ({
    door: 'library',
    claims: jwt,
    context,
    ...flags.credentials,
  })
  const callAs = (caller: JobCaller, log?: AuditEntry[]): CatalogueOptions => ({
    env: { ...process.env, ...caller.env },
    roles: caller.roles,
    audit(entry) {
      log?.push(entry)
      const { id, outcome, run, record } = entry
      const tool = toolById(ir, id)
      if (tool && isWrite(tool) && outcome && outcome !== 'failed') writes.push({ tool, caller, outcome, run, record })
    },
  })

  const skill = serveIr(ir, {
    ...options,
    ...callAs(job.as, calls),
    platform: { ...platform, sandbox },
    confirm: job.confirm ? () => true : undefined,
    answerCommand: commands.answer,
    answerUpstream: commands.answerUpstream,
    undoesAll: !isMock,
  })
  await skill.check()
  const ownersIr = liftRules(skill.catalogue.ir)
  const owner = skill.openCatalogue(ownersIr, callAs(job.owner))
  return {
    agent: { skill, context: toContext(job.as) },
    writes,
    calls,
    commands,
    variables,
    async runAsOwner(code, isReadOnly) {
      // A read-only script would refuse a search by POST.
      const permits = isReadOnly ? ({ effect }: Tool) => effect === 'read' : undefined
      return (await owner.run(code, false, { ...toContext(job.owner), whole: true, permits })).envelope
    },
    openUndo: (caller) => ({
      catalogue: skill.openCatalogue(ownersIr, { ...callAs(caller), ...UNDO_LIMITS, audit: undefined, platform }),
      context: { ...toContext(caller), whole: true },
    }),
    close: () => skill.close(),
  }
}
