// What paging-share.mjs counts in one document.
import path from 'node:path'
import { runOnce } from '@x-cli/compiler'
import { declaresNext, findRole, isPaged } from '@x-cli/ir'

/** For each listing, what the build knows of its paging. */
export async function classifyListings(file) {
  const options = { root: path.dirname(file), openapi: file, formats: ['mcp'], config: false }
  const { skills } = await runOnce(options, { runtime: () => '', inMemory: true })
  const ir = skills[0]?.ir
  return Object.values(ir?.endpoints ?? {}).flatMap((endpoint) => {
    const { action, paging } = findRole(ir, endpoint)
    if (action !== 'list') return []
    if (isPaged(ir, endpoint)) return 'a position argument'
    if (declaresNext(endpoint, ir.schemas)) return 'a next link'
    if (paging?.unexplained) return 'an unexplained argument'
    return paging?.size ? 'a size alone' : 'nothing that could page'
  })
}
