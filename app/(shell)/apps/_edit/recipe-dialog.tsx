import { AlarmClock, ChartColumn, Crosshair, Layers, type LucideIcon, PenLine, Sigma, Timer } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Answers, endsOf, guess, type Recipe, RECIPES } from '@/app/(shell)/apps/_edit/recipes';
import { Button } from '@/app/_ui/button';
import { Combobox, type Suggestion } from '@/app/_ui/combobox';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import { Gallery, GalleryCard } from '@/app/_ui/gallery';
import type { SampleField } from '@/lib/apps/sample-fields';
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
  fields: SampleField[];
  /** The samples, as they leave the ingress. */
  events: Fields[];
  /** The field that keys the context at hand. */
  by?: string;
  onAdd(recipe: Recipe, answers: Answers): void;
  onClose(): void;
}

/** Each recipe comes filled in from the samples, so that all that is left is to agree. */
export function RecipeDialog({ fields, events, by, onAdd, onClose }: RecipeDialogProps): ReactNode {
  const [recipe, setRecipe] = useState<Recipe>();
  const [given, setGiven] = useState<Partial<Answers>>(by ? { case: by, group: by } : {});
  const named = { ...guess(fields), ...given };
  const answers = { ...endsOf(events, named), ...named };

  if (!recipe) {
    return (
      <Dialog
        wide
        title="Add an operation"
        description="It starts from what the samples hold, and gets a dataset of its own."
        onClose={onClose}
      >
        <Gallery>
          {(Object.keys(RECIPES) as (keyof typeof RECIPES)[]).map((name) => (
            <GalleryCard
              key={name}
              icon={ICONS[name]}
              title={RECIPES[name].title}
              onClick={() => setRecipe(RECIPES[name])}
            >
              {RECIPES[name].description}
            </GalleryCard>
          ))}
        </Gallery>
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
