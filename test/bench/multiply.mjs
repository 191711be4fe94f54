const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace']

export const operationsOf = ({ paths }) =>
  Object.values(paths).flatMap((item) => METHODS.flatMap((method) => item[method] ?? []))

/** A document with every path and component `times` times. Each copy has its own path prefix, tags and ids. */
export function multiply(document, times) {
  const whole = structuredClone(document)
  for (let number = 2; number <= times; number++) addCopy(whole, document, `copy${number}`)
  return whole
}

function addCopy(whole, { paths, components: { securitySchemes, ...components } = {} }, mark) {
  const text = JSON.stringify({ paths, components }).replaceAll(/"#\/components\/\w+\//g, `$&${mark}-`)
  const copy = JSON.parse(text)
  for (const operation of operationsOf(copy)) {
    operation.operationId &&= `${mark}-${operation.operationId}`
    operation.tags &&= operation.tags.map((tag) => `${mark}-${tag}`)
  }
  for (const [path, item] of Object.entries(copy.paths)) whole.paths[`/${mark}${path}`] = item
  for (const [kind, named] of Object.entries(copy.components)) {
    for (const [name, component] of Object.entries(named)) whole.components[kind][`${mark}-${name}`] = component
  }
}
