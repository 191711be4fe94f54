import { ANY_DEPTH, isWildcard, listReplySchemas, PathMatcher, type Schemas, type Tool, walkFields } from '@x-cli/ir'
import { foldSpelling, memoize } from '@x-cli/util'

/** What a tool's mask means for its replies and its arguments. */
export interface ToolMask {
  byPath: PathMatcher
  /** For a reply of another shape than the paths expect: each name at any depth. */
  anywhere: PathMatcher
  /** The documented fields that are not masked. */
  open: Set<string>
  /** The folded names that mean a masked field. Where `name` is open, only `spousename` means `spouse.name`. */
  names: string[]
}

const masksIn = memoize((schemas: Schemas) =>
  memoize((tool: Tool): ToolMask => {
    const paths = tool.rules?.mask ?? []
    const byPath = PathMatcher.of(paths)
    const open = new Set<string>()
    const folded = new Set<string>()
    for (const { name, inner } of walkFields(listReplySchemas(tool), byPath, schemas))
      if (name !== undefined && !inner?.isEnd) open.add(name)
    for (const name of open) folded.add(foldSpelling(name))
    const isOwnField = (name: string): boolean => byPath.enterField(name)?.isEnd === true
    const names = paths.flatMap((path) => {
      const steps = path.filter((step) => !isWildcard(step)).map(foldSpelling)
      const last = steps.at(-1)
      return last === undefined ? [] : folded.has(last) && !isOwnField(last) ? steps.slice(-2).join('') : last
    })
    const anywhere = PathMatcher.of([...paths, ...byPath.names.map((name) => [ANY_DEPTH, name])])
    return { byPath, anywhere, open, names: [...new Set(names)] }
  }),
)

export const readMask = (tool: Tool, schemas: Schemas): ToolMask => masksIn(schemas)(tool)
