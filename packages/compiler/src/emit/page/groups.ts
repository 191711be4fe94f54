import { groupApiTools, type Ir, listedTools, opening, type Tool } from '@x-cli/ir'
import { memoize, own } from '@x-cli/util'
import { WORDING } from '../wording.js'
import { bullets, inline, link } from './text.js'

const NAME_TOKENS = 30
const ABOUT_TOKENS = 20

/** A domain, the workflows, or the CLI tools. */
export interface Group {
  name: string
  description: string
  tools: Tool[]
}

/** Workflows come first: where one fits, it does in one call what takes several otherwise. */
export const groupsOf = memoize((ir: Ir): Group[] => {
  const words = WORDING[ir.lang]
  const domains = ir.domains.map(({ name, description, endpoint_ids }) => ({
    name: opening(name, NAME_TOKENS) || '_',
    description: description ?? '',
    tools: endpoint_ids.flatMap((id) => own(ir.endpoints, id) ?? []),
  }))
  return [
    { name: words.workflows, description: '', tools: listedTools(ir.workflows) },
    ...domains,
    ...groupApiTools(ir),
    { name: words.commands, description: '', tools: listedTools(ir.cli_tools) },
  ].filter(({ tools }) => tools.length > 0)
})

/** A line for each group, which links to its page. */
export function groupList(ir: Ir, pathOf: (group: Group) => string, { described }: { described: boolean }): string {
  return bullets(
    groupsOf(ir).map((group) => {
      const about = described && group.description ? inline(opening(group.description, ABOUT_TOKENS)) : ''
      return `${link(group.name, pathOf(group))} (${group.tools.length})${about && WORDING[ir.lang].colon + about}`
    }),
  )
}

/** A file name that needs no encoding in a link or quoting in a shell. */
export const slugOf = (name: string): string =>
  (name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['group']).join('-')
