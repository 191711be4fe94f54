// Writes the fix, builds the skill with it, and judges the same replies again.
import path from 'node:path'
import { compile, isError, type Problem, type SkillOptions } from '@x-cli/compiler'
import { apisOf, type Ir } from '@x-cli/ir'
import { isEqual, mapValues, own } from '@x-cli/util'
import { stringify } from 'yaml'
import type { TestedSkill } from '../jobs/project.js'
import { writeReport } from '../jobs/suite.js'
import { listFixes } from './fix.js'
import { type Finding, type Judged, judge } from './judge.js'

/** By the API's name. A skill's only API has none. */
type Files = Map<string | undefined, string>

/** An overlay belongs to one document, so each of several has its own: `fix.shop.yaml`. */
export function listOverlayFiles(ir: Ir, file: string | undefined): Files {
  if (!file) return new Map()
  const { dir, name, ext } = path.parse(file)
  return new Map([...apisOf(ir).keys()].map((api) => [api, api ? path.join(dir, `${name}.${api}${ext}`) : file]))
}

export async function writeOverlays(
  judged: Judged[],
  { ir, options }: TestedSkill,
  files: Files,
  root: string,
): Promise<{ written: string[]; ir?: Ir; problems: Problem[] }> {
  const written: Files = new Map()
  for (const [api, name] of files) {
    const file = path.resolve(root, name)
    const actions = listFixes(
      judged.filter(({ endpoint }) => endpoint.api === api),
      ir,
      file,
    )
    if (actions.length === 0) continue
    const overlay = { overlay: '1.0.0', info: { title: 'What the backend answers', version: '1' }, actions }
    const isJson = /\.json$/i.test(file)
    writeReport(file, isJson ? `${JSON.stringify(overlay, null, 2)}\n` : stringify(overlay, { lineWidth: 0 }))
    written.set(api, name)
  }
  if (!options || written.size === 0) return { written: [], problems: [] }
  const withFix = <Options extends Pick<SkillOptions, 'overlays'>>(given: Options, api?: string): Options =>
    written.has(api) ? { ...given, overlays: [given.overlays ?? [], written.get(api) ?? []].flat() } : given
  const fixed = await compile({ ...withFix(options), apis: options.apis && mapValues(options.apis, withFix) }, root)
  return { written: [...written.values()], ir: fixed.ir, problems: fixed.problems.filter(isError) }
}

/** The findings that the same replies give under the fixed document. */
export function listRemaining(before: Judged, fixed: Ir | undefined): Finding[] {
  const endpoint = own(fixed?.endpoints, before.endpoint.id)
  if (!fixed || !endpoint) return before.findings
  // A rule in the config outweighs that of the overlay.
  const { rule } = before.paging
  const isRuled = rule && isEqual(endpoint.rules?.paging, rule)
  return judge({ endpoint, replies: before.replies }, isRuled ? {} : before.paging, fixed).findings
}
