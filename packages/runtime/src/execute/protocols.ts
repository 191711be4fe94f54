// The executor of each protocol that an endpoint may speak on top of HTTP. Each loads on first use.

import type { Endpoint, Protocol, RequestParts, Schemas } from '@x-cli/ir'
import type { Expectation } from '@x-cli/wire'
import type { Arguments, Reply } from '../core/types.js'
import type { Selection } from '../reply/select.js'
import type { Items } from './pages/types.js'

/** One call's request, and how its reply is judged. */
export interface Query {
  /** How a message names the protocol. */
  language: string
  write(parts: RequestParts): RequestParts
  unwrap: Expectation['unwrap']
  /** Says so where a list inside the reply has more pages. */
  check?(reply: Reply): Reply
}

export interface Listing {
  /** The keys that lead to the reply's list. */
  wrapper: string[]
  /** Reads every page, and asks each for these paths. */
  walk(args: Arguments, select: string[]): AsyncGenerator<Items>
}

interface Executor {
  prepareQuery(tool: Endpoint, protocol: Protocol, select: unknown, schemas: Schemas): Query
  selectInItems(tool: Endpoint, selection: Selection): Selection
  walkPages(tool: Endpoint, args: Arguments, selection: Selection, listing: Listing): AsyncGenerator<Items>
}

const EXECUTORS: Record<Protocol['kind'], () => Promise<Executor>> = {
  graphql: () => import('./graphql/index.js'),
}

export const loadExecutor = ({ kind }: Protocol): Promise<Executor> => EXECUTORS[kind]()
