;; Keeps every module at work, so that a saved state has something of each.
(define-model busy
(sgp :esc t :er t :bll 0.5 :ol 3 :ans 0.3 :pas 0.1 :mas 3 :ga 1 :retrieval-activation 1 :mp 1 :rt -2 :lf 0.3
     :ul t :egs 0.5 :randomize-time t)
(defvar *round* 0)
(chunk-type task step cue from round note)
(chunk-type word-fact cue next letter)
(add-dm (ash) (elm) (oak)
        (first-tree cue ash next elm letter "a") (second-tree cue elm next oak letter "e")
        (third-tree cue oak next ash letter "o"))
(set-similarities (ash elm -0.3))
(install-device (open-exp-window "trees"))
(add-text-to-exp-window nil "ash elm oak" :x 20 :y 100)
(define-chunks (walk step 1 cue ash))
(goal-focus walk)

(p recall
   =goal> step 1 cue =cue
 ==>
   =goal> step 2
   +retrieval> cue =cue - letter nil :recently-retrieved nil
   +visual-location> :attended nil
   +temporal> isa time)
(p type-it
   =goal> step 2
   =retrieval> next =next letter =letter
   !bind! =note (format nil "~a ~,2f" =letter (mp-time))
 ==>
   !bind! =round (incf *round*)
   +goal> step 1 cue =next from =retrieval
   +imaginal> cue =next round =round note =note
   +manual> cmd press-key key =letter
   !output! (=note =round))
(p say-it
   =goal> step 2
   =retrieval> next =next letter =letter
 ==>
   *goal> step 1 cue =next
   +vocal> cmd speak string =letter)
(p forget
   =goal> step 2
   ?retrieval> buffer failure
 ==>
   =goal> step 1)
(p look
   =visual-location>
   ?visual> state free
 ==>
   +visual> cmd move-attention screen-pos =visual-location)
(p listen
   =aural-location>
   ?aural> state free
 ==>
   +aural> event =aural-location)
(spp type-it :reward 1))
