// What an agent's `search` and `describe` tools answer.
import { type Ir, listRoles } from '@x-cli/ir'
import { runTool, serveIr } from '@x-cli/runtime'
import { memoize } from '@x-cli/util'
import type { View } from './protocol.js'
import { excerptOf, viewOf } from './view.js'
import { WORDS } from './words/index.js'

/** It makes no call, so it needs no address or credential. The owner sees the tools of every role. */
const offline = memoize((ir: Ir) => serveIr(ir, { roles: listRoles(ir) }))

export const foundBy = async (ir: Ir, query: string): Promise<string[]> =>
  (await offline(ir).catalogue.search(query)).results.map(({ id }) => id)

export function leanAndFull(ir: Ir, name: 'search' | 'describe', args: object): Promise<View[]> {
  const answer = async (lean: boolean): Promise<View> => {
    const { text } = await runTool({ skill: offline(ir), tools: 'search', lean }, name, args, {})
    return viewOf(excerptOf(WORDS[ir.lang][lean ? 'lean' : 'full'], text, !lean))
  }
  return Promise.all([answer(true), answer(false)])
}
