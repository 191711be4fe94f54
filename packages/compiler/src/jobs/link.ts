import {
  everyTool,
  findScriptUses,
  findTool,
  type Ir,
  kindTraits,
  listRoles,
  reachedTools,
  shortNameOf,
  type Tool,
  workflowOnlyNamed,
} from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import type { Problem } from '../problems/problem.js'
import type { Job } from './job.js'

/** Also one that only workflows may call. */
export const findJobTool = (ir: Ir, name: string): Tool | undefined => findTool(ir, name) ?? workflowOnlyNamed(ir, name)

/** A workflow's writes are those of its steps. */
export const isWrite = (tool: Tool): boolean => tool.effect !== 'read' && !kindTraits(tool).calls

/** Reports each tool and role that a job names, outside its scripts, and that its skill does not have. */
export function checkJobNames(job: Job, ir: Ir): Problem[] {
  const problems: Problem[] = []
  const report = (keys: (string | number)[], code: string, message: string): void =>
    void problems.push(job.problemAt(keys, code, message))
  const listNames = (tools: Tool[]): string[] => tools.map((tool) => shortNameOf(ir, tool))
  function find(name: string, keys: (string | number)[]): Tool | undefined {
    const tool = findJobTool(ir, name)
    if (!tool)
      report(keys, 'unknown-tool', `The skill has no tool "${name}".${didYouMean(name, listNames(everyTool(ir)))}`)
    return tool
  }

  for (const [at, name] of job.finds.entries()) find(name, ['finds', at])
  for (const name of Object.keys(job.writes ?? {})) {
    const tool = find(name, ['writes', name])
    if (!tool || isWrite(tool)) continue
    const steps = listNames(reachedTools(ir, tool).filter(isWrite)).join(', ')
    const why = steps ? `is a workflow. Name the writes of its steps: ${steps}.` : 'only reads, so it is never counted.'
    report(['writes', name], 'invalid-value', `"${name}" ${why}`)
  }
  for (const name of Object.keys(job.commands)) {
    const tool = find(name, ['commands', name])
    if (tool && !kindTraits(tool).isRecorded) report(['commands', name], 'invalid-value', `"${name}" is no CLI tool.`)
  }
  // A viewer may be named by no rule, so only a role in another letter case is surely a mistake.
  const known = listRoles(ir)
  for (const [at, role] of job.as.roles.entries()) {
    const meant = known.includes(role) ? undefined : known.find((each) => each.toLowerCase() === role.toLowerCase())
    if (meant)
      report(['as', 'roles', at], 'invalid-value', `No rule names the role "${role}". Did you mean "${meant}"?`)
  }
  return problems
}

/** A misspelt name would be refused with TOOL_NOT_FOUND for ever, so a tool that the skill lacks must be in a document. */
export function checkAbsentTools(job: Job, ir: Ir, documents: Ir[]): Problem[] {
  const listNames = (api: Ir): string[] =>
    everyTool(api)
      .flatMap((tool) => [tool.id, tool.tool_name, tool.operation_id ?? [], shortNameOf(api, tool)].flat())
      .map((name) => (ir.apis ? `${api.name}.${name}` : name))
  const names = [...documents.flatMap(listNames), ...everyTool(ir).map((tool) => shortNameOf(ir, tool))]
  return findScriptUses(job.solution ?? '', Object.keys(ir.apis ?? {}))
    .uses.filter(({ name, isCall }) => isCall && !findJobTool(ir, name) && !names.includes(name))
    .map(({ name, position }) => {
      const message = `No document has "${name}", so this job could not fail.${didYouMean(name, names)}`
      return job.problemAt(['solution'], 'cannot-fail', message, position.line)
    })
}
