import type { JSX } from 'preact'
import type { RuleRow } from '../../protocol.js'

/** In the order that they apply. */
export function Rules({ rules }: { rules: RuleRow[] }): JSX.Element {
  return (
    <section class="card rules" aria-label="Rules">
      <table>
        <thead>
          <tr>
            <th>Rule</th>
            <th>Value</th>
            <th>Under</th>
            <th>Set in</th>
          </tr>
        </thead>
        <tbody>
          {rules.map(({ rule, value, key, location }, at) => (
            <tr key={at}>
              <th scope="row">{rule}</th>
              <td>{value}</td>
              <td>{key}</td>
              <td>{location ?? "the plugin's options"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  )
}
