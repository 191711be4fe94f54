import { deriveResources, IR_VERSION, type Ir, spreadMasks } from '@x-cli/ir'
import { skillName } from '../names/skill-name.js'
import type { SkillOptions } from '../options.js'
import type { Reporter } from '../problems/problem.js'
import { withInheritedRules } from '../rules/inherited.js'
import { warnOfWithheld } from '../rules/withheld.js'
import { setWorkflowOnlyApart } from '../rules/workflow-only.js'
import { sortTools } from '../sources.js'
import { chooseTitle, type Toolset } from '../toolset.js'
import { reuseUnchanged } from '../watch/reuse.js'
import { linkRelates } from './relates/index.js'
import { chooseToolModes } from './tool-mode.js'
import { withWorkflowOutputs } from './workflow-output.js'

/** Adds what is derived from all tools together. `earlier` is the last build's IR, and changes nothing but the time. */
export function link(draft: Ir, { hints }: Toolset, options: SkillOptions, reporter: Reporter, earlier?: Ir): Ir {
  const ruled = withWorkflowOutputs(withInheritedRules(setWorkflowOnlyApart(draft)))
  if (earlier) reuseUnchanged(ruled, earlier)
  const ir = spreadMasks({
    ...ruled,
    resources: deriveResources(ruled),
    ...(options.lean && { lean: true as const }),
    ...(options.openai?.strict && { strict_functions: true as const }),
  })
  warnOfWithheld(ir, reporter)
  const linked = {
    ...ir,
    ...chooseToolModes(ir, options.tools),
    relates: linkRelates(ir, hints, options.relates, reporter, earlier),
  }
  // Spreading masks makes new tools, which are compared again.
  const source = linked.endpoints === ruled.endpoints ? ruled : earlier
  if (source) reuseUnchanged(linked, source)
  return linked
}

/** The tools in the IR's form, with nothing derived yet. */
export function draftIr(toolset: Toolset, options: SkillOptions, reporter: Reporter): Ir {
  const { version, description, base_url, domains, schemas, security_schemes, apis, helper_files, tools } = toolset
  const title = chooseTitle(toolset, options)
  const name = skillName(options.name ?? title)
  if (options.name !== undefined && name !== options.name) {
    const rule = 'A skill\'s name is lower-case letters, digits and hyphens, without "claude" or "anthropic"'
    reporter.warn('skill-name', `${rule}, so "${options.name}" becomes "${name}".`)
  }
  return {
    ir_version: IR_VERSION,
    name,
    title,
    version,
    description,
    base_url,
    lang: options.lang ?? 'en',
    tool_mode: 'all',
    domains,
    ...sortTools(tools),
    ...(helper_files && { helper_files }),
    schemas,
    security_schemes,
    relates: {},
    ...(apis && { apis }),
    ...(options.writes && { writes: options.writes }),
  }
}
