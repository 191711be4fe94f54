// Types for a project without a `client` folder: /// <reference types="unplugin-x-cli/modules" />

declare module '#x-cli/*/skill' {
  const skill: import('./dist/types/unplugin-x-cli/src/compiler.js').Ir
  export default skill
}
