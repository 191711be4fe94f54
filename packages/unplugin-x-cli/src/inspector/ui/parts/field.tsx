import type { JSX } from 'preact'
import type { Field, Value } from '../../protocol.js'
import { words } from '../state/language.js'

const MAX_ROWS = 12

interface Props {
  field: Field
  value: Value | undefined
  onValue(value: Value): void
}

export function FieldInput({ field, value = { text: '', isJson: field.isJson }, onValue }: Props): JSX.Element {
  const { name, type, required, description, choices } = field
  const id = `argument-${name}`
  const about = [type, description].filter(Boolean).join(' · ')
  const isNull = value.isJson && value.text === 'null'
  const isPlain = !field.isJson && !choices
  return (
    <div class="field">
      <div>
        <label for={id} title={`${name}: ${about}`}>
          <code>{name}</code>
          {required && <abbr title={words.required}>*</abbr>} <small>{about}</small>
        </label>
        {isPlain && field.nullable && (
          <button
            type="button"
            class="quiet"
            aria-pressed={isNull}
            onClick={() => onValue({ text: isNull ? '' : 'null', isJson: !isNull })}
          >
            null
          </button>
        )}
      </div>
      {choices ? (
        <Choices id={id} choices={choices} value={value} onValue={onValue} />
      ) : (
        <TextInput id={id} field={field} value={value} onValue={onValue} />
      )}
    </div>
  )
}

type ControlProps = Pick<Props, 'onValue'> & { id: string; value: Value }

function TextInput({ id, field, value, onValue }: ControlProps & { field: Field }): JSX.Element {
  const { text, isJson } = value
  const onInput = (event: Event): void => {
    const typed = (event.currentTarget as HTMLInputElement).value
    // A link may have put JSON in a field for text. Once that is deleted, the field is as usual.
    onValue({ text: typed, isJson: typed === '' ? field.isJson : isJson })
  }
  const shared = { id, value: text, spellcheck: false, autocomplete: 'off', onInput }
  if (!isJson && !text.includes('\n'))
    return <input {...shared} placeholder={field.example && `${words.forExample} ${field.example}`} />
  return (
    <>
      <textarea {...shared} rows={Math.min(text.split('\n').length, MAX_ROWS)} placeholder="JSON" />
      {isJson && !field.isJson && <small>{words.readAsJson}</small>}
    </>
  )
}

/** A value that is not among the choices, as after a rebuild, is shown too: what is seen is what is sent. */
function Choices({ id, choices, value, onValue }: ControlProps & { choices: string[] }): JSX.Element {
  const json = value.isJson || value.text === '' ? value.text : JSON.stringify(value.text)
  return (
    <select id={id} value={json} onChange={({ currentTarget }) => onValue({ text: currentTarget.value, isJson: true })}>
      <option value="">{words.notSent}</option>
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
      {json !== '' && !choices.includes(json) && (
        <option value={json}>
          {json} {words.notAChoice}
        </option>
      )}
    </select>
  )
}
