import type { Catalogue } from '@x-cli/runtime'
import { answerRpc } from '@x-cli/runtime/rpc'
import { InputError } from '@x-cli/util'
import type { ServeFlags } from '../flags.js'
import { openServed, stopSignal, withInstalled } from '../open.js'
import { createNamedFiles, type NamedFiles } from './named-files.js'

export interface Client {
  catalogue: Catalogue
  files: NamedFiles
  /** A JSON-RPC method's result, never cut to size. Throws an InputError for its error. */
  request<Result>(method: string, params: object): Promise<Result>
}

/** Speaks JSON-RPC to a runtime in this process, since starting a second one would double the wait for each call. */
export async function withClient(given: ServeFlags, work: (client: Client) => Promise<void>): Promise<void> {
  const flags = { ...withInstalled(given), watch: false }
  const files = createNamedFiles(flags)
  const skill = await openServed(flags, { namedFiles: files.uploads })
  const { catalogue } = skill
  async function request<Result>(method: string, params: object): Promise<Result> {
    const context = { whole: true, onlyOwnRelates: true, signal: stopSignal() }
    const answer = await answerRpc(catalogue, { jsonrpc: '2.0', id: 1, method, params }, context, console.error)
    const { result, error } = answer as { result: Result; error?: { message: string } }
    if (error) throw new InputError(error.message)
    return result
  }
  try {
    await work({ catalogue, files, request })
  } finally {
    await skill.close()
  }
}
