;; Cued recall. The model presses the key that it learned for a word, or n if it recalls none.
;; A word that is shown in the colour in which it was learned gets activation from that colour.
;; Each value that a benchmark frees is at the middle of its range.

(defparameter *close* -0.3)
(defparameter *distant* -0.6)
(defparameter *rhyme* -0.45)
(defparameter *tools* 6)
(defparameter *fruit* 6)
(defparameter *trees* 6)
(defparameter *metals* 6)
(defparameter *clothes* 6)
(defparameter *rooms* 6)

(define-model cued-recall

  (sgp :esc t :lf 0.5 :rt -0.3 :ans 0.35 :bll 0.5 :mas 3 :ga 0.6 :mp 2.5)

  (chunk-type pair word key ink)
  (chunk-type task context)

  (define-chunks ant bee cow doe eel fox saw fig oak tin hat den
                 ants bees cows does eels foxes wasp stag fish pant toe peel new)
  (add-dm
    (ant-key word ant key "a" ink red) (bee-key word bee key "s" ink blue)
    (cow-key word cow key "d" ink blue) (doe-key word doe key "f" ink blue)
    (eel-key word eel key "j" ink blue) (fox-key word fox key "k" ink red)
    (saw-key word saw key "q" ink blue) (fig-key word fig key "w" ink blue)
    (oak-key word oak key "e" ink blue) (tin-key word tin key "r" ink green)
    (hat-key word hat key "u" ink green) (den-key word den key "i" ink green))

  ;; The animals' practice and age are known. How often the other kinds were rehearsed is not.
  (set-base-levels (ant-key 2 -5) (bee-key 2 -20) (cow-key 2 -80)
                   (doe-key 5 -5) (eel-key 5 -20) (fox-key 5 -80))
  (set-base-levels-fct `((saw-key ,*tools* -60) (fig-key ,*fruit* -60) (oak-key ,*trees* -60)
                         (tin-key ,*metals* -60) (hat-key ,*clothes* -60) (den-key ,*rooms* -60)))

  (set-similarities-fct `((ants ant ,*close*) (bees bee ,*close*) (cows cow ,*close*)
                          (does doe ,*close*) (eels eel ,*close*) (foxes fox ,*close*)
                          (wasp ant ,*distant*) (stag doe ,*distant*) (fish eel ,*distant*)
                          (pant ant ,*rhyme*) (toe doe ,*rhyme*) (peel eel ,*rhyme*)))

  (goal-focus (isa task))

  (p look-ahead =visual-location> > screen-x 400 < screen-x 500 > screen-y 400 < screen-y 500
   ==> +visual> cmd move-attention screen-pos =visual-location)
  (p look-left =visual-location> <= screen-x 400
   ==> +visual> cmd move-attention screen-pos =visual-location)
  (p look-right =visual-location> >= screen-x 500
   ==> +visual> cmd move-attention screen-pos =visual-location)
  (p look-up =visual-location> <= screen-y 400
   ==> +visual> cmd move-attention screen-pos =visual-location)
  (p look-down =visual-location> >= screen-y 500
   ==> +visual> cmd move-attention screen-pos =visual-location)

  (p recall =goal> =visual> value =text color =ink ?visual> buffer requested
   ==> !bind! =word (read-from-string =text) =goal> context =ink +retrieval> word =word)
  (p answer =retrieval> key =key ==> +manual> cmd press-key key =key)
  (p reject ?retrieval> buffer failure ==> -retrieval> +manual> cmd press-key key "n")

  (spp (look-left look-right look-up look-down) :at 0.175)
  (spp (answer reject) :at 0.225))
