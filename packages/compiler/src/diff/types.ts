// Where fields are selected, nearly every tool reaches every type, so a change in a reply is told once, under its type's name.
import { everyTool, type Ir, reachableNames, type Schema, type Schemas } from '@x-cli/ir'
import { mapValues, own } from '@x-cli/util'
import { createComparison } from './schemas.js'
import type { Change } from './tools.js'

const hasParts = (type: Schema | undefined): type is Schema => Boolean(type?.properties ?? type?.anyOf)

/** Each type that has fields or members counts only by its name. */
const closeTypes = (schemas: Schemas): Schemas =>
  mapValues(schemas, (type, title): Schema => (hasParts(type) ? { type: 'object', title } : type))

export const createTypeComparison = (old: Ir, now: Ir): ReturnType<typeof createComparison> =>
  createComparison(closeTypes(old.schemas), closeTypes(now.schemas), 'writeOnly')

export function compareTypes(old: Ir, now: Ir): Change[] {
  const outputs = everyTool(old).flatMap((tool) => (tool.selected_by && tool.output) || [])
  if (outputs.length === 0) return []
  const compare = createTypeComparison(old, now)
  const listMembers = ({ anyOf = [] }: Schema): string[] => anyOf.map(({ $ref = '' }) => $ref.replace(/.*\//, ''))
  return [...reachableNames(outputs, old.schemas)].flatMap((name) => {
    const [before, after] = [own(old.schemas, name), own(now.schemas, name)]
    if (!hasParts(before) || !hasParts(after)) return []
    const [was, is] = [listMembers(before), listMembers(after)]
    const fields = compare({ properties: before.properties ?? {} }, { properties: after.properties ?? {} })
    return [
      ...fields.map(({ path, text }) => `field ${path.join('.').replaceAll('.[]', '[]')} ${text}`),
      ...was.filter((member) => !is.includes(member)).map((member) => `member ${member} was removed`),
      ...is.filter((member) => !was.includes(member)).map((member) => `member ${member} is new`),
    ].map((message) => ({ breaking: false, tool: name, message }))
  })
}
