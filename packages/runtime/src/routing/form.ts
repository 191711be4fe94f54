import { CallError } from '@x-cli/ir'
import { messageOf } from '@x-cli/util'

const MAX_FORM_FIELDS = 10_000
const MAX_FORM_DEPTH = 32

/** Reads `a[b][0]=c`, the bracket convention that wire writes. */
export async function parseForm(text: string): Promise<Record<string, unknown>> {
  const { default: qs } = await import('qs')
  try {
    const limits = { parameterLimit: MAX_FORM_FIELDS, arrayLimit: MAX_FORM_FIELDS, depth: MAX_FORM_DEPTH }
    return qs.parse(text, { ...limits, decoder, plainObjects: true, strictDepth: true, throwOnLimitExceeded: true })
  } catch (error) {
    throw new CallError(
      'INVALID_ARGUMENTS',
      `The form cannot be read: ${error instanceof URIError ? 'it is not in UTF-8.' : messageOf(error)}`,
    )
  }
}

/** qs's own would pass the escapes of another encoding on as text. A lone `%` stands for itself, as `curl -d` sends it. */
const decoder = (text: string): string =>
  decodeURIComponent(text.replaceAll('+', ' ').replace(/%(?![\da-f]{2})/gi, '%25'))
