;; Learning from instances. The model remembers each choice with its cue and its payoff, 1 or 0. To choose, it blends
;; the payoffs that it remembers for each key, and presses the key with the greater blend.

(require-extra "blending")

(define-model instances

  (sgp :esc t :bll 0.5 :ol nil :ans 0.25 :rt -10 :lf 0.05 :er t :imaginal-delay 0)

  (chunk-type instance cue key payoff)
  (chunk-type task step cue key worth)

  ;; Hopeful instances make the model try both keys.
  (add-dm (isa instance cue "a" key "f" payoff 1) (isa instance cue "a" key "j" payoff 1)
          (isa instance cue "b" key "f" payoff 1) (isa instance cue "b" key "j" payoff 1)
          (isa instance cue "c" key "f" payoff 1) (isa instance cue "c" key "j" payoff 1))

  (define-chunks waiting weighing-f weighing-j pressed)

  (define-chunks (task isa task step waiting))
  (goal-focus task)

  (p look
     =visual-location>
     ?visual> state free
   ==>
     +visual> cmd move-attention screen-pos =visual-location)

  (p weigh-f
     =goal> step waiting
     =visual> value =cue color black
     ?visual> buffer requested
   ==>
     =goal> step weighing-f cue =cue
     +blending> cue =cue key "f")

  (p weigh-j
     =goal> step weighing-f cue =cue
     =blending> payoff =payoff
   ==>
     =goal> step weighing-j worth =payoff
     +blending> cue =cue key "j")

  (p choose-f
     =goal> step weighing-j worth =f
     =blending> <= payoff =f
     ?manual> state free
   ==>
     =goal> step pressed key "f"
     +manual> cmd press-key key "f")

  (p choose-j
     =goal> step weighing-j worth =f
     =blending> >= payoff =f
     ?manual> state free
   ==>
     =goal> step pressed key "j"
     +manual> cmd press-key key "j")

  (p note-payoff
     =goal> step pressed cue =cue key =key
     =visual> value =feedback color blue
     ?imaginal> state free
   ==>
     !bind! =payoff (if (equal =feedback "won") 1 0)
     =goal> step waiting
     +imaginal> cue =cue key =key payoff =payoff)

  ;; Harvesting the instance sends it to memory.
  (p store-instance
     =imaginal>
   ==>))
