// Carries the state over a reload, in the tab's own storage. No credential goes there.
import { mapValues, mentionsCredential } from '@x-cli/util'
import type { Values } from '../../protocol.js'
import { words } from './language.js'
import { type Form, note, type State, state } from './store.js'

const KEY = 'x-cli-inspector'
const BACKEND_KEY = 'x-cli-inspector-backend'
/** In JSON or a script: `"password": "x"`. */
const NAMED_TEXT = /(?<![\p{L}\w-])([\p{L}\w-]+)(['"]?\s*[:=]\s*)(['"`])(?:\\.|(?!\3)[^\\\n])+\3/gu
const REDACTED = '[redacted]'

export function restore(): void {
  note(JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(BACKEND_KEY) ?? '{}'))
}

/**
 * A new tab starts with the backend of the tab that was used last, which is the one whose link opened it. The link
 * itself holds no address, since any site could then have the configured credentials sent to its own.
 */
export const shareBackend = (): void => localStorage.setItem(BACKEND_KEY, JSON.stringify(readBackend()))

function readBackend(): Pick<State, 'mock' | 'role' | 'connections'> {
  // An address that may hold a credential is emptied, and not dropped, so that calls do not go to the document's instead.
  const connections = mapValues(state.connections, ({ baseUrl }) => ({
    baseUrl: baseUrl && /[@?]/.test(baseUrl) ? '' : baseUrl,
  }))
  return { mock: state.mock, role: state.role, connections }
}

export function save(): void {
  const { visits, pending } = state
  const forms = Object.entries(state.forms).map(([id, form]): [string, Form] => [
    id,
    {
      ...form,
      values: form.values && withoutSecrets(form.values),
      ...(pending[id] && { callId: undefined, failure: words.interrupted }),
    },
  ])
  const saved = { visits, forms: Object.fromEntries(forms), ...readBackend() }
  // If it is too large to store, an older state must not come back in its place.
  sessionStorage.removeItem(KEY)
  sessionStorage.setItem(KEY, JSON.stringify(saved))
}

/** The server refuses the marker, so such a field cannot be sent as if it had been left empty. */
const withoutSecrets = (values: Values): Values =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => {
      const text = value.text.replace(NAMED_TEXT, (whole, key, sign, quote) =>
        mentionsCredential(key) ? `${key}${sign}${quote}${REDACTED}${quote}` : whole,
      )
      return [
        name,
        !/^(|true|false|null)$/.test(text) && mentionsCredential(name)
          ? { text: REDACTED, isJson: false }
          : { ...value, text },
      ]
    }),
  )
