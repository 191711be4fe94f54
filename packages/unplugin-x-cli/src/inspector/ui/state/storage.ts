// Carries the state over a reload, in the tab's own storage. No credential goes there.
import type { Values } from '../../protocol.js'
import { words } from './language.js'
import { type Form, note, state } from './store.js'

const KEY = 'x-cli-inspector'
const MOCK_KEY = 'x-cli-inspector-mock'
const MAY_HOLD_SECRET =
  /pass(word|wd|phrase)|pwd|secret|(?<!(page|next)_?)token$|(api|access|private)[-_]?key|credential|authorization|cookie|密码|口令|令牌|密钥/i
/** In JSON or a script: `"password": "x"`. */
const NAMED_TEXT = /(?<![\p{L}\w-])([\p{L}\w-]+)(['"]?\s*[:=]\s*)(['"`])(?:\\.|(?!\3)[^\\\n])+\3/gu
const REDACTED = '[redacted]'

export function restore(): void {
  // A new tab starts as the last choice was, so that a link opened from the mock does not reach the real backend.
  note({ mock: localStorage.getItem(MOCK_KEY) === 'true', ...JSON.parse(sessionStorage.getItem(KEY) ?? '{}') })
}

export const rememberMock = (mock: boolean): void => localStorage.setItem(MOCK_KEY, String(mock))

export function save(): void {
  const { visits, mock, pending } = state
  const forms = Object.entries(state.forms).map(([id, form]): [string, Form] => [
    id,
    {
      ...form,
      values: form.values && withoutSecrets(form.values),
      ...(pending[id] && { callId: undefined, failure: words.interrupted }),
    },
  ])
  // An address with a login in it is emptied, and not dropped, so that calls do not go to the document's instead.
  const connections = Object.entries(state.connections).map(([id, { baseUrl }]) => [
    id,
    { baseUrl: baseUrl?.includes('@') ? '' : baseUrl },
  ])
  const saved = { visits, mock, forms: Object.fromEntries(forms), connections: Object.fromEntries(connections) }
  // If it is too large to store, an older state must not come back in its place.
  sessionStorage.removeItem(KEY)
  sessionStorage.setItem(KEY, JSON.stringify(saved))
}

/** The server refuses the marker, so such a field cannot be sent as if it had been left empty. */
const withoutSecrets = (values: Values): Values =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => {
      const text = value.text.replace(NAMED_TEXT, (whole, key, sign, quote) =>
        MAY_HOLD_SECRET.test(key) ? `${key}${sign}${quote}${REDACTED}${quote}` : whole,
      )
      return [name, text && MAY_HOLD_SECRET.test(name) ? { text: REDACTED, isJson: false } : { ...value, text }]
    }),
  )
