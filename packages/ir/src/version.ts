/** What a build writes. `upgrade.ts` reads the earlier versions. */
export const IR_VERSION = 4
