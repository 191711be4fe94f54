import { type Callable, type Envelope, kindTraits, variablesIn } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'
import { failureResult } from '../core/failure.js'
import { Secrets } from '../core/secrets.js'
import type { Arguments, CallContext, CallInput, ObservedCall, SentRequest } from '../core/types.js'
import { envelopeOf, replyStatus } from '../reply/envelope.js'
import { concealed, concealedCode } from './conceal.js'
import { fixedValues } from './rules/fixed-values.js'
import type { Invocation, Pipeline, Stage } from './stage.js'

/** Tells the caller's `onCall` of each call, refused or not, with the requests that it sent. */
export const observeStage: Stage = (pipeline, next) => {
  async function observed(call: Invocation, onCall: (call: ObservedCall) => void): ReturnType<typeof next> {
    const { tool, context } = call
    const requests: SentRequest[] = []
    const startedAt = performance.now()
    async function report(args: Arguments, envelope: Envelope, status?: number): Promise<void> {
      const ms = Math.round(performance.now() - startedAt)
      onCall({
        tool,
        within: context.within,
        requests,
        startedAt,
        ms,
        view: call.view,
        envelope,
        status,
        error: envelope.error?.code,
        ...(await shown(pipeline, call, args)),
      })
    }
    const onRequest = (request: SentRequest): void => void requests.push(request)
    const outcome = await next({ ...call, context: { ...context, onRequest } }).catch(async (error) => {
      await report(givenIn(call.input), failureResult(error).envelope)
      throw error
    })
    await report(outcome.arguments, envelopeOf(tool, outcome), replyStatus(tool, outcome))
    return outcome
  }
  return (call) => (call.context.onCall ? observed(call, call.context.onCall) : next(call))
}

function givenIn(input: CallInput): Arguments {
  if ('parts' in input) {
    const { body, ...maps } = input.parts
    return Object.assign({}, ...Object.values(maps), body === undefined ? {} : { body })
  }
  return isRecord(input.arguments) ? input.arguments : {}
}

async function shown(
  pipeline: Pipeline,
  { tool, context }: Invocation,
  args: Arguments,
): Promise<Pick<ObservedCall, 'arguments' | 'secrets'>> {
  const { ir, backends } = pipeline
  const typed = [context.credential ?? [], Object.values(context.credentials ?? {})].flat()
  const taken = [...typed, ...filledValues(pipeline, tool, context)]
  const { code } = args
  const isScript = typeof code === 'string' && kindTraits(tool).takesCode
  const marked = isScript ? { code: concealedCode(ir, tool, code, taken) } : concealed(ir, tool, args, taken)
  // Credentials that cannot be read are for the call itself to report.
  const configured = await backends.credentials().catch(() => undefined)
  const secrets = Secrets.union([new Secrets(taken), configured?.secrets ?? []].flat())
  return { arguments: secrets.redactValue(parseJson(stringifyJson(marked))) as Arguments, secrets }
}

/** The fixed values that come from variables. Any other is written in the skill, for all to read. */
function filledValues({ ir, options }: Pipeline, tool: Callable, context: CallContext): string[] {
  try {
    return fixedValues(tool, context, options.env, ir.schemas)
      .filter((_, at) => variablesIn(tool.rules?.fixed?.[at]?.value).length > 0)
      .flatMap(({ value }) => [value].flat().map(String))
  } catch {
    // A variable is not set, and the call was refused for that.
    return []
  }
}
