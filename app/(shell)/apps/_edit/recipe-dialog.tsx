import {
  AlarmClock,
  ChartColumn,
  Crosshair,
  Layers,
  type LucideIcon,
  PenLine,
  Sigma,
  SlidersHorizontal,
  Timer,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { endsOf, guess } from '@/app/(shell)/apps/_edit/guesses';
import { type Answers, isAnswered, type Recipe, RECIPES } from '@/app/(shell)/apps/_edit/recipes';
import { Button, IconButton } from '@/app/_ui/button';
import { Combobox, type Suggestion } from '@/app/_ui/combobox';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import { GalleryCard } from '@/app/_ui/gallery';
import type { SampleField } from '@/lib/apps/sample-fields';
import type { Keyed } from '@/lib/definitions/shape';
import type { Fields } from '@/lib/records/value';

const ICONS: Record<keyof typeof RECIPES, LucideIcon> = {
  duration: Timer,
  stages: Layers,
  deadline: AlarmClock,
  latest: Crosshair,
  total: Sigma,
  hourly: ChartColumn,
  blank: PenLine,
};

interface RecipeDialogProps {
  app: Keyed;
  fields: SampleField[];
  /** The samples, as they leave the ingress. */
  events: Fields[];
  /** The field that keys the context at hand. */
  by?: string;
  onAdd(recipe: Recipe, answers: Answers): void;
  onClose(): void;
}

/** Each recipe comes filled in from the samples, so that one click adds it. */
export function RecipeDialog({ app, fields, events, by, onAdd, onClose }: RecipeDialogProps): ReactNode {
  const [recipe, setRecipe] = useState<Recipe>();
  const [given, setGiven] = useState<Partial<Answers>>(by ? { case: by, group: by } : {});
  const named = { ...guess(fields), ...given };
  const answers = { ...endsOf(events, named, app), ...named };

  if (!recipe) {
    return (
      <Dialog
        title="Add an operation"
        description="Each is filled in from the samples, and gets a dataset of its own."
        onClose={onClose}
      >
        <ul className="grid grid-cols-1 gap-2">
          {(Object.entries(RECIPES) as [keyof typeof RECIPES, Recipe][]).map(([name, each]) => {
            const isReady = isAnswered(each, answers);
            return (
              <li key={name} className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-2">
                <GalleryCard
                  icon={ICONS[name]}
                  title={each.title}
                  onClick={() => (isReady ? onAdd(each, answers) : setRecipe(each))}
                >
                  {isReady ? each.says(answers) : each.description}
                </GalleryCard>
                <IconButton
                  icon={SlidersHorizontal}
                  label={`Adjust first: ${each.title}`}
                  onClick={() => setRecipe(each)}
                />
              </li>
            );
          })}
        </ul>
      </Dialog>
    );
  }

  function suggestionsFor(question: keyof Answers): Suggestion[] {
    if (question === 'within') return ['30m', '4h', '1d', '7d', '30d'].map((value) => ({ value }));
    if (question === 'first' || question === 'last')
      return fields.find(({ name }) => name === answers.step)?.values.map((value) => ({ value })) ?? [];
    return fields
      .filter(
        ({ name, type }) => !name.startsWith('_') && (question !== 'amount' || type === 'number' || type === 'any'),
      )
      .map(({ name, values }) => ({ value: name, note: values.at(0)?.slice(0, 20) }));
  }

  return (
    <Dialog key={recipe.title} title={recipe.title} description={recipe.description} onClose={onClose}>
      <form
        className="grid grid-cols-1 gap-4 sm:grid-cols-2"
        onSubmit={(event) => {
          event.preventDefault();
          onAdd(recipe, answers);
        }}
      >
        {(Object.entries(recipe.asks) as [keyof Answers, string][]).map(([question, label]) => (
          <div key={question} className="grid grid-cols-1 gap-1.5">
            <label htmlFor={`recipe-${question}`} className="text-[13px] font-medium">
              {label}
            </label>
            <Combobox
              id={`recipe-${question}`}
              label={label}
              required={question !== 'group'}
              placeholder={question === 'group' ? 'All events together' : undefined}
              value={answers[question]}
              suggestions={suggestionsFor(question)}
              onChange={(text) => setGiven({ ...given, [question]: text })}
            />
          </div>
        ))}
        <div className="col-span-full">
          <DialogActions>
            <Button type="button" variant="secondary" onClick={() => setRecipe(undefined)}>
              Back
            </Button>
            <Button autoFocus>Add</Button>
          </DialogActions>
        </div>
      </form>
    </Dialog>
  );
}
