// From a run's journal to the text of a job file.

import { exampleArguments } from '@x-cli/compiler'
import {
  everyTool,
  type Ir,
  kindTraits,
  needsConfirmation,
  reachedTools,
  shortNameOf,
  type Tool,
  toolById,
  variablesIn,
} from '@x-cli/ir'
import { countBy, type Journal } from '@x-cli/runtime'
import { InputError, withValueAt } from '@x-cli/util'
import { Document } from 'yaml'
import { renderCall } from '../script-text.js'
import { PLACEHOLDER, type Replayed, renderCheck, renderReplay } from './replay.js'

/** Throws an InputError where the run cannot be repeated. */
export function draftJob(journal: Journal, ir: Ir, namesSkill: boolean): string {
  const writes = journal.writes
    .filter(({ verdict }) => verdict === 'done')
    .map((write): Replayed => {
      const tool = toolById(ir, write.tool_id)
      if (!tool) throw new InputError(`The run used ${write.tool}, which the skill no longer has.`)
      return { write, tool }
    })
  if (writes.length === 0)
    throw new InputError(`No write of ${journal.id} is known to have been made, so there is no job in it.`)
  const remarks = ['The writes of one run. Add "ask", and a "setup" for the records that they need.']
  if (journal.writes.some(({ verdict }) => verdict === 'unknown')) remarks.push('Its writes in doubt are left out.')

  const tools = writes.map(({ tool }) => tool)
  const workflows = findWorkflows(ir, tools, journal)
  if (workflows.length > 0) remarks.push("A journal does not keep a workflow's inputs. Put the real ones in.")
  const called = workflows.length > 0 ? workflows : tools
  const replay = workflows.length > 0 ? undefined : renderReplay(ir, writes)
  if (replay?.concealed.length) remarks.push(`Private values are left out or made up: ${replay.concealed.join(', ')}.`)
  const needed = called.flatMap((tool) => [tool, ...reachedTools(ir, tool)])
  const programs = needed.filter((tool) => kindTraits(tool).isRecorded)
  const isBulk = writes.length > (ir.writes?.confirmAfter ?? Number.POSITIVE_INFINITY)

  const document = new Document({
    name: `repeat ${journal.id}`,
    skill: namesSkill ? ir.name : undefined,
    as: draftCaller(ir, needed),
    confirm: isBulk || needed.some(needsConfirmation) || undefined,
    commands: programs.length > 0 ? Object.fromEntries(programs.map((tool) => [shortNameOf(ir, tool), ''])) : undefined,
    solution: replay?.code ?? workflows.map((tool) => `${renderCall(ir, tool, exampleArguments(ir, tool))}\n`).join(''),
    writes: countBy(tools, (tool) => shortNameOf(ir, tool)),
    check: replay && renderCheck(ir, writes),
  })
  document.commentBefore = remarks.map((remark) => ` ${remark}`).join('\n')
  return document.toString({ lineWidth: 0, blockQuote: 'literal' })
}

/** Those that a job must call, since a script cannot make their steps' writes itself. */
function findWorkflows(ir: Ir, tools: Tool[], journal: Journal): Tool[] {
  const hidden = tools.filter(({ rules }) => rules?.workflow_only)
  if (hidden.length === 0) return []
  const started = ir.workflows.find(({ id }) => id === journal.tool)
  const reaching = ir.workflows.filter(
    (each) => !each.rules?.workflow_only && reachedTools(ir, each).some((step) => hidden.includes(step)),
  )
  return started ? [started] : reaching
}

/** The roles that the tools need, and a made-up value for each variable, since a journal keeps neither. */
function draftCaller(ir: Ir, tools: Tool[]): object | undefined {
  const roles: string[] = []
  for (const allowed of tools.map(({ rules }) => rules?.roles ?? []).sort((one, other) => one.length - other.length)) {
    if (!allowed.some((role) => roles.includes(role))) roles.push(...allowed.slice(0, 1))
  }
  let caller: unknown = roles.length > 0 ? { roles } : undefined
  for (const fixed of everyTool(ir).flatMap(({ rules }) => rules?.fixed ?? [])) {
    const { type } = 'param' in fixed ? fixed.param.schema : fixed.schema
    for (const name of variablesIn(fixed.value)) {
      const keys = name.includes('.') ? name.split('.') : ['env', name]
      caller = withValueAt(caller ?? {}, keys, /integer|number/.test(String(type)) ? 1 : PLACEHOLDER)
    }
  }
  return caller as object | undefined
}
