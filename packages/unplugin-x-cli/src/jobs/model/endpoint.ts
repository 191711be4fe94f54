// A model at an OpenAI-compatible endpoint, through the AI SDK. The SDK takes 30 MB, so only those who need it install it.

import { Secrets } from '@x-cli/runtime'
import { InputError, ifPossible, messageOf, UsageError } from '@x-cli/util'
import type { LanguageModel } from 'ai'
import { importSdk } from './sdk.js'

export interface Model {
  sdk: typeof import('ai')
  model: LanguageModel
  /** Holds the key. */
  secrets: Secrets
}

export async function openModel(name: string, address: string): Promise<Model> {
  const url = ifPossible(() => new URL(address))
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UsageError('--model-url takes a URL that begins with http:// or https://.')
  if (url.username || url.password)
    throw new UsageError('--model-url takes no password. Put the key in X_CLI_MODEL_KEY.')
  const apiKey = process.env.X_CLI_MODEL_KEY?.trim()
  const [sdk, { createOpenAICompatible }] = await importSdk().catch((error) => {
    const cause = error?.code === 'ERR_MODULE_NOT_FOUND' ? 'is not installed' : `cannot be loaded (${messageOf(error)})`
    throw new InputError(
      `--model needs the AI SDK, which ${cause}. Install it beside unplugin-x-cli: npm install -D ai @ai-sdk/openai-compatible`,
    )
  })
  // The SDK would print its warnings to stdout, where --json goes.
  Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false })
  const provider = createOpenAICompatible({
    name: 'x-cli',
    baseURL: url.origin + url.pathname.replace(/\/chat\/completions\/?$/, ''),
    queryParams: Object.fromEntries(url.searchParams),
    apiKey,
  })
  return { sdk, model: provider.chatModel(name), secrets: new Secrets(apiKey ? [apiKey] : []) }
}

export function describeEndpointError({ sdk, secrets }: Model, thrown: unknown): string {
  const error = sdk.RetryError.isInstance(thrown) ? thrown.lastError : thrown
  const status = sdk.APICallError.isInstance(error) ? error.statusCode : undefined
  const hint = status === 401 || status === 403 ? ' The key is read from X_CLI_MODEL_KEY.' : ''
  const said = secrets.redactAll(messageOf(error)).slice(0, 500).replace(/\.?$/, '.')
  return `The model's endpoint ${status ? `answered ${status}` : 'failed'}: ${said}${hint}`
}
