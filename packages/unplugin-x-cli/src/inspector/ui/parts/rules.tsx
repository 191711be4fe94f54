import type { JSX } from 'preact'
import type { RuleRow } from '../../protocol.js'
import { words } from '../state/language.js'

/** In the order that they apply. */
export function Rules({ rules }: { rules: RuleRow[] }): JSX.Element {
  return (
    <section class="card rules" aria-label={words.rules}>
      <table>
        <thead>
          <tr>
            <th>{words.rule}</th>
            <th>{words.value}</th>
            <th>{words.under}</th>
            <th>{words.setIn}</th>
          </tr>
        </thead>
        <tbody>
          {rules.map(({ rule, value, key, location }, at) => (
            <tr key={at}>
              <th scope="row">{rule}</th>
              <td>{value}</td>
              <td>{key}</td>
              <td>{location ?? words.pluginOptions}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  )
}
