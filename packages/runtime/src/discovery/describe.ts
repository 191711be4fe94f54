import {
  argumentsName,
  type Detail,
  findTool,
  type Ir,
  labelOf,
  type ObjectSchema,
  type Outline,
  opening,
  outline,
  renderAccessNote,
  shortArgumentsSchema,
  type Tool,
} from '@x-cli/ir'
import { own } from '@x-cli/util'
import type { Description } from '../core/catalogue.js'
import { openType } from './open-type.js'

const ARGUMENT_TOKENS = 700
const REPLY_TOKENS = 260
const DESCRIPTION_TOKENS = 70
const MAX_RELATES = 10
const MAX_FINDERS = 2

const ARGUMENT_DETAILS: Detail[] = [
  { depth: 2, maxEnum: 6, optional: 0 },
  { depth: 2, maxEnum: 8, optional: 15 },
  { depth: 2, maxEnum: 8, optional: 35 },
  { depth: 2, maxEnum: 12 },
  { depth: 2, maxEnum: 12, meaning: 0 },
  { depth: 2, maxEnum: 12, meaning: 8 },
  { depth: 2, maxEnum: 30, meaning: 24 },
  { depth: 3, maxEnum: 20, meaning: 12 },
  { depth: 4, maxEnum: 40, meaning: 24 },
  { depth: 6, maxEnum: 60, meaning: 24 },
]
const REPLY_DETAILS: Detail[] = [
  { depth: 1, maxEnum: 3, optional: 12 },
  { depth: 1, maxEnum: 3, optional: 28 },
  ...[1, 2, 3, 4].map((depth) => ({ depth, maxEnum: 6 })),
]
const HOW_TO_SELECT = '// Only scalar fields come unasked. For others give `_select`, as in ["*", "owner.name"].'
const HOW_TO_OPEN = '// To see what is cut, describe with `type`: a name, or a path such as "body.x" or "reply.x".'

/** What it takes to call a tool. With `type`, that one type in full. */
export function describe(
  ir: Ir,
  tool: Tool,
  type: string | undefined,
  allowed: (tool: Tool) => boolean,
  isLean = false,
): Description {
  const label = labelOf(tool)
  if (type) return { ...label, schema: openType(ir, tool, type, allowed), relates: [] }
  return { ...label, desc: longDesc(tool), schema: schemaText(ir, tool, isLean), relates: relatesOf(ir, tool, allowed) }
}

function longDesc(tool: Tool): string {
  const note = renderAccessNote(tool)
  return joinDescription(labelOf(tool).desc.replace(note, ''), tool) + note
}

function joinDescription(desc: string, tool: Tool): string {
  const more = opening(tool.description ?? '', DESCRIPTION_TOKENS)
  if (more.toLowerCase().startsWith(desc.replace(/…$/, '').toLowerCase())) return more
  return more ? `${desc.replace(/[.。]$/, '')}. ${more}` : desc
}

function schemaText(ir: Ir, tool: Tool, isLean: boolean): string {
  const { schemas } = ir
  const [input, output] = [isLean ? shortArgumentsSchema(tool) : tool.input, tool.output]
  const args: Outline = Object.keys(input.properties).length
    ? outline(input, { schemas, direction: 'request', tokens: ARGUMENT_TOKENS, details: ARGUMENT_DETAILS })
    : { text: '{}', isCut: false }
  const reply =
    output && outline(output, { schemas, direction: 'response', tokens: REPLY_TOKENS, details: REPLY_DETAILS })
  const lines = [
    `type ${argumentsName(tool)} = ${args.text}`,
    reply && `type Reply = ${reply.text}`,
    reply && tool.selected_by === 'caller' && HOW_TO_SELECT,
    (args.isCut || reply?.isCut || lacksMeanings(input, args.text)) && HOW_TO_OPEN,
  ]
  return lines.filter(Boolean).join('\n')
}

/** Whether the arguments were too many to show what the document says of them. */
const lacksMeanings = ({ properties }: ObjectSchema, text: string): boolean =>
  !text.includes('/*') && Object.values(properties).some(({ description }) => description)

/** What may follow, best first, and then what finds the ids that the tool needs. */
function relatesOf(ir: Ir, tool: Tool, allowed: (tool: Tool) => boolean): Description['relates'] {
  const offered = (own(ir.relates, tool.id) ?? []).flatMap((relation) => {
    const target = findTool(ir, relation.id)
    return target && allowed(target) ? [{ relation, target }] : []
  })
  const next = offered.filter(({ relation }) => relation.finder !== 'only').slice(0, MAX_RELATES)
  const finders = offered.filter(({ relation }) => relation.finder).slice(0, MAX_FINDERS)
  return [...new Set([...next, ...finders])].map(({ target, relation: { desc, when, finder } }) => {
    const label = labelOf(target)
    const note = when ? ` (when ${when})` : finder === 'only' ? ' (finds an id that this needs)' : ''
    return { ...label, desc: (desc ? desc + renderAccessNote(target) : label.desc) + note }
  })
}
