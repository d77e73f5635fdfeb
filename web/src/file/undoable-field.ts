import { invertedEffects } from "@codemirror/commands";
import { StateField, type StateEffectType, type Transaction } from "@codemirror/state";

/** A text in the editor's state that an effect sets, and that undo sets back. */
export function undoableField(
  set: StateEffectType<string>,
  otherwise: (value: string, change: Transaction) => string,
): StateField<string> {
  const setIn = (change: Transaction) => change.effects.find((effect) => effect.is(set));
  return StateField.define<string>({
    create: () => "",
    update: (value, change) => setIn(change)?.value ?? otherwise(value, change),
    provide: (field) =>
      invertedEffects.of((change) =>
        setIn(change) ? [set.of(change.startState.field(field))] : [],
      ),
  });
}
