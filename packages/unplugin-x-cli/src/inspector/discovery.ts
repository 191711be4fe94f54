// What an agent's `search` and `describe` tools answer.
import { type Ir, listRoles } from '@x-cli/ir'
import { runTool, serveIr } from '@x-cli/runtime'
import { memoize } from '@x-cli/util'
import type { View } from './protocol.js'
import { excerptOf, viewOf } from './view.js'
import { WORDS } from './words/index.js'

/** It makes no call, so it needs no address or credential. */
const offline = memoize((ir: Ir) => serveIr(ir, {}))

/** With no role chosen, the owner has them all. */
export const listHeldRoles = (ir: Ir, role?: string): string[] => (role === undefined ? listRoles(ir) : [role])

export function listSeenIds(ir: Ir, role: string): Set<string> {
  return new Set(
    offline(ir)
      .catalogue.tools({ roles: [role] })
      .map(({ id }) => id),
  )
}

export const foundBy = async (ir: Ir, query: string, role?: string): Promise<string[]> =>
  (await offline(ir).catalogue.search(query, undefined, { roles: listHeldRoles(ir, role) })).results.map(({ id }) => id)

export function leanAndFull(ir: Ir, name: 'search' | 'describe', args: object, role?: string): Promise<View[]> {
  const answer = async (lean: boolean): Promise<View> => {
    const { text } = await runTool({ skill: offline(ir), tools: 'search', lean }, name, args, {
      roles: listHeldRoles(ir, role),
    })
    return viewOf(excerptOf(WORDS[ir.lang][lean ? 'lean' : 'full'], text, !lean))
  }
  return Promise.all([answer(true), answer(false)])
}
