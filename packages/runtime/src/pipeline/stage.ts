import type { Callable, FixedArgument, Ir, RequestParts, Tool } from '@x-cli/ir'
import type { PipelineOptions } from '../core/options.js'
import type { Secrets } from '../core/secrets.js'
import type { Store } from '../core/store.js'
import type { Arguments, CallContext, Invoker, Outcome, ParsedCall } from '../core/types.js'
import type { Backends } from '../execute/backends.js'
import type { Repaired, Validator } from '../validate/validator.js'

export type Allowed = (tool: Tool) => boolean

/** A call on its way through the stages. A stage that changes it passes on a copy. */
export interface Invocation<Called extends Callable = Callable> extends ParsedCall<Called> {
  /** Flat and by their own names. Empty until the repair stage. */
  arguments: Arguments
  /** Of a call by location, what the operation does not declare. */
  undeclared?: RequestParts
  /** What the repair stage found, so that arguments which no stage changed are checked only once. */
  repaired?: Repaired
  /** The operation's fixed arguments, with their values for this caller. */
  fixed?: FixedArgument[]
  /** The arguments without those, once they have been added. */
  ownArguments?: Arguments
  /** Once a record's unseen values have been added: the arguments without them, and those that are secret. */
  carried?: { given: Arguments; values: unknown[] }
  /** The fixed values that are credentials. */
  secrets?: Secrets
  /** When its record was seen to meet `availableWhen`, by `performance.now()`. */
  availableAt?: number
}

export type Handler<Called extends Callable = Callable> = (call: Invocation<Called>) => Promise<Outcome>

/** One IR's pipeline, as its stages and the views see it. */
export interface Pipeline extends Invoker {
  ir: Ir
  options: PipelineOptions
  backends: Backends
  store: Store
  validator: Validator
  allowedFor(context?: CallContext): Allowed
  /** The tools whose roles the caller has. It must learn nothing of the others. */
  existingFor(context?: CallContext): Allowed
  /** Among those, by any of its names, and whatever else policy says. Throws TOOL_NOT_FOUND or WORKFLOW_NOT_FOUND. */
  find<Kind extends Tool['kind']>(name: string, context?: CallContext, kind?: Kind): Tool & { kind: Kind }
}

/** One concern of every call. It is set up once for each IR, and returns `next` itself where it has nothing to do. */
export type Stage<Called extends Callable = Callable> = (pipeline: Pipeline, next: Handler<Called>) => Handler<Called>
