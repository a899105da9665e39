;;; One model of list memory: serial recall in both directions, reconstruction, free recall and complex span.
;;; docs/theory/list-memory.md explains it, and says what its links explain and what it assumes.
;;;
;;; Items are permanent chunks, and no chunk says which item stood where. The goal holds cues: the list, a small
;;; group, the place in that group, the group's edges and the previous item. Recognising an item links them to it,
;;; and groups are linked in the same way. In recall the same cues spread activation, and the anti-Hebbian step
;;; turns the list's link against whatever has come.

;; The sizes of steps, where a place's is 1.
(defparameter *weak* 0.0673)        ; from the list, an edge or the previous item
(defparameter *group* 2.32)         ; from the group
(defparameter *start* 0.146)        ; from the start of the list
(defparameter *echo* 2.57)          ; from the end of a heard group; it also multiplies the list's link to that group
(defparameter *to-group* 8.71)      ; multiplies each step to a group
(defparameter *last-group* 2.41)    ; multiplies the list's link to a group that nothing has followed
(defparameter *dwelling* 0.101)     ; a step grows with its item's seconds, to this power

(defparameter *fading* 0.117)       ; the share that links lose at each retrieval
(defparameter *load* 0.382)         ; of links to items
(defparameter *lasting* 0.0846)     ; the share of a group's link that lasts; all of an item's does
(defparameter *group-threshold* 0.36)
(defparameter *largest-group* 5)
(defparameter *pause* 1.1)          ; an item that lasts this many times as long as the one before ends its group

;; These, with :ans, may differ between experiments.
(defparameter *encoding* 1)
(defparameter *response* 0.367)     ; seconds

(define-model person

(sgp :esc t :er t :ans 0.2 :rt 1.35 :lf 2.33 :le 0.214
     :dat 0 :imaginal-delay 0 ; bookkeeping takes no time
     ;; A request that is matched partially finds at once what fits it exactly, which is how the model recognises
     ;; what is before it. The requests of recall turn that off, and so depend on the links alone.
     :mp 1000 :ms 1
     :ignore-buffers (visual visual-location aural aural-location))

(sgp :association hebbian :al-variants (s-c) :imaginal-activation 0 :al-competition 0.166
     :al-fading (when (eq request 'retrieval) *fading*)
     :al-load (when (eq (chunk-slot-value-fct (buffer-read 'goal) 'step) 'learn-item) *load*)
     :al-lasting (if (eq (chunk-slot-value-fct (buffer-read 'goal) 'step) 'learn-group) *lasting* 1))

;; The goal always has seven cues, of which some are `none`. The sevens here undo ACT-R's division among them.
(sgp-fct `(:ga ,(* 7 *encoding*)))
(sgp :al-step
     (when (and (eq request 'retrieval) (eq buffer 'goal) (not (eq source 'none)))
       (if (minusp sign)
           (when (eq slot 'list)
             (case (chunk-slot-value-fct (buffer-read 'goal) 'step)
               (give 7)
               (recall-group (* 7 *to-group*))))
           (let* ((goal (buffer-read 'goal))
                  (size (case (chunk-slot-value-fct goal 'step)
                          (learn-item (case slot
                                        (group *group*)
                                        (place 1)
                                        (start *start*)
                                        ((list previous) *weak*)
                                        (end (if (chunk-slot-value-fct goal 'echoes) *echo* *weak*))))
                          (learn-group (case slot
                                         (start (* *to-group* *start*))
                                         (list (* *to-group* *weak* (chunk-slot-value-fct goal 'salience)))
                                         ((opener end) (* *to-group* *weak*)))))))
             (when size (* 7 size (chunk-slot-value-fct goal 'effort)))))))

(chunk-type task
   step
   list start opener group place end previous ; the cues: `opener` and `end` are the group's edges
   number length kind absent                  ; of the list: the kind of its items, and a kind that it lacks
   shape                                      ; the place in its group of each position so far, such as "12312"
   first last rhythm run                      ; the group's positions; the items between the last pauses, and since
   event text comes now row                   ; what has just come, and how, when and where
   item came onset held                       ; the item in mind, and for how long the one before it was
   effort echoes salience                     ; for :al-step
   judged                                     ; the last distractor
   direction choose position way left misses count) ; in recall

;; Markers stand for a list, an edge between groups, and a group. They say nothing of the items.
(chunk-type list-marker of start-edge)
(chunk-type edge-marker of closes)  ; the start closes group 0
(chunk-type group-marker of opens opening-edge closing-edge)

(add-dm-from words letters digits)
(add-dm (none) (place1) (place2) (place3) (place4) (place5) (place6) (place7) (place8) (place9))

(define-chunks
   rest mark-list keep-list start study notice pause recognise learn-item store-word learned learn-group
   mark-group size box enter hold judge recall-start next recall-group ask recall-item sound-out match find read
   give act item ready cue mixed seen heard
   (task isa task step rest number 0 row 0
         list none start none opener none group none place none end none previous none))

;; Magenta items are those to choose from in reconstruction.
(set-visloc-default kind text - color magenta :attended new)
(set-audloc-default location external :attended nil onset lowest)
(goal-focus task)

;;; Getting ready for a list

(p mark-start
   =goal> step rest number =last
 ==>
   !bind! =number (1+ =last)
   =goal> step mark-list number =number length 0 kind nil absent word shape "" last 0 rhythm nil run 0 held nil
          judged nil item nil direction nil start none opener none group none place none end none previous none
   +imaginal> of =number closes 0)

(p mark-list
   =goal> step mark-list number =number
   =imaginal>
 ==>
   =goal> step keep-list
   +imaginal> of =number start-edge =imaginal)

(p keep-list
   =goal> step keep-list
   =imaginal>
 ==>
   =goal> step start list =imaginal)

(p recognise-start
   =goal> step start number =number
 ==>
   !bind! =salience (/ *start* *weak*)
   =goal> step learn-group effort 1 salience =salience event ready
   +retrieval> of =number closes 0)

;;; Seeing and hearing. The cues are black, like letters and digits; words are blue. Red digits are judged by
;;; parity, and green ones by where they are.

(p look
   =goal> step study
   =visual-location> - color magenta screen-y =y
   ?visual> state free - buffer full
 ==>
   !bind! =now (mp-time-ms)
   =goal> now =now row =y
   +visual> isa move-attention screen-pos =visual-location)

(p see
   =goal> step study
   =visual> value =text color =color
   ?visual> state free
   ?aural> state free buffer empty
   ?aural-location> - buffer full
 ==>
   !bind! =event (cond ((member =color '(red green)) =color)
                       ((or (eq =color 'blue) (= (length =text) 1)) 'item)
                       ((equal =text "ready") 'ready)
                       (t 'cue))
   =goal> step notice event =event text =text comes seen
   +visual> isa clear)

(p listen
   =goal> step study
   =aural-location> location external onset =now
   ?aural> state free buffer empty
 ==>
   =goal> now =now
   +aural> event =aural-location)

;; In fast speech the next item may have been waiting.
(p hear
   =goal> step study
   =aural> content =text
 ==>
   =goal> step notice event item text =text comes heard
   +aural-location> location external :attended nil onset lowest)

(p get-ready
   =goal> step notice event ready
 ==>
   =goal> step study)

;;; Learning. An item is learned when the next event shows how long it lasted, and whether it ended its group.

(p weigh
   =goal> step notice event =event item =item onset =onset now =now
 ==>
   !bind! =held (max 1 (- =now =onset))
   !bind! =effort (expt (/ =held 1000.0) *dwelling*)
   !bind! =step (let ((before (chunk-slot-value-fct =goal 'held)))
                  (if (or (not (eq =event 'item)) (and before (> =held (* *pause* before)))) 'pause 'recognise))
   =goal> step =step held =held effort =effort echoes nil)

(p pause-after-seeing
   =goal> step pause came seen run =run length =length
 ==>
   =goal> step recognise rhythm =run run 0 last =length)

(p pause-after-hearing
   =goal> step pause came heard run =run length =length
 ==>
   =goal> step recognise rhythm =run run 0 last =length echoes t)

(p recognise-item
   =goal> step recognise item =item length =length last =last list =list group =group
 ==>
   !bind! =start (if (= =length 1) (chunk-slot-value-fct =list 'start-edge) 'none)
   !bind! =end (if (= =length =last) (chunk-slot-value-fct =group 'closing-edge) 'none)
   =goal> step learn-item start =start end =end
   +retrieval> item =item :rt-value 500)

(p meet-new-word
   =goal> step learn-item item =item
   ?retrieval> buffer failure
 ==>
   =goal> step store-word
   +imaginal> item =item kind word rhyme =item)

(p store-word
   =goal> step store-word
   =imaginal>
 ==>
   =goal> step recognise)

(p keep-item
   =goal> step learn-item absent =absent length =length last =last
   =retrieval> kind =kind
 ==>
   !bind! =kinds (if (member (chunk-slot-value-fct =goal 'kind) (list nil =kind)) =kind 'mixed)
   !bind! =still-absent (if (eq =kind 'word) 'mixed =absent)
   !bind! =step (if (= =length =last) 'learned 'notice)
   =goal> step =step item nil previous =retrieval kind =kinds absent =still-absent)

(p recognise-group
   =goal> step learned event =event number =number first =first list =list
 ==>
   !bind! =start (if (= =first 1) (chunk-slot-value-fct =list 'start-edge) 'none)
   !bind! =salience (* (if (eq =event 'cue) *last-group* 1) (if (chunk-slot-value-fct =goal 'echoes) *echo* 1))
   =goal> step learn-group start =start salience =salience
   +retrieval> of =number opens =first)

(p keep-group
   =goal> step learn-group
   =retrieval>
 ==>
   =goal> step notice)

;;; Grouping. A group's size is that of its box, or the rhythm of the pauses, or else a random one.

(p continue-group
   =goal> step notice event item item nil last =last < length =last
 ==>
   =goal> step hold)

(p mark-edge
   =goal> step notice event item item nil number =number length =length last =length end =edge
 ==>
   !bind! =first (1+ =length)
   =goal> step mark-group first =first opener =edge
   +imaginal> of =number closes =first)

(p mark-group
   =goal> step mark-group number =number first =first opener =edge
   =imaginal>
 ==>
   =goal> step size
   +imaginal> of =number opens =first opening-edge =edge closing-edge =imaginal)

(p look-for-box
   =goal> step size row =y
   =imaginal>
 ==>
   !bind! =above (- =y 15)
   !bind! =below (+ =y 15)
   =goal> step box group =imaginal
   +visual-location> kind oval > screen-y =above < screen-y =below)

(p count-box
   =goal> step box
   =visual-location> kind oval width =width
 ==>
   !bind! =size (round =width 20)
   =goal> step enter rhythm =size)

(p find-no-box
   =goal> step box
   ?visual-location> buffer failure
 ==>
   =goal> step enter)

(p choose-size
   =goal> step enter length =length
 ==>
   !bind! =last (let ((rhythm (chunk-slot-value-fct =goal 'rhythm)))
                  (+ =length (if (and rhythm (<= rhythm *largest-group*))
                                 rhythm
                                 (1+ (act-r-random *largest-group*)))))
   =goal> step hold last =last)

(p hold-item
   =goal> step hold text =item comes =how now =now length =length run =run first =first shape =shape
 ==>
   !bind! =position (1+ =length)
   !bind! =longer-run (1+ =run)
   !bind! =place (nth (- =position =first) '(place1 place2 place3 place4 place5 place6 place7 place8 place9))
   !bind! =longer-shape (format nil "~a~d" =shape (- =position =first -1))
   =goal> step study item =item came =how onset =now length =position run =longer-run place =place
          shape =longer-shape)

;;; Distractors. To judge a digit one must recognise it, unless it is the same as the last.

(p recognise-distractor
   =goal> step notice item nil event =color text =digit - judged =digit
   !eval! (member =color '(red green))
 ==>
   =goal> step judge judged =digit previous none
   +retrieval> item =digit)

(p know-distractor
   =goal> step notice item nil event =color text =digit judged =digit
   !eval! (member =color '(red green))
 ==>
   =goal> step judge previous none)

(p judge
   =goal> step judge event =color text =digit row =y
   ?retrieval> state free
   ?manual> preparation free
 ==>
   !bind! =key (if (if (eq =color 'red) (oddp (parse-integer =digit)) (< =y 446)) "comma" "period")
   =goal> step study
   -retrieval>
   +manual> isa press-key key =key)

;;; Beginning recall. The model first thinks back to the list's start, and then goes on whether it came or not.

(p begin-recall
   =goal> step notice event cue item nil text =cue length =length number =number
 ==>
   !bind! =position (if (equal =cue "backward") =length 1)
   !bind! =way (if (equal =cue "backward") -1 1)
   =goal> step recall-start direction =cue position =position way =way left =length misses 0 first 0 last 0
          start none opener none group none place none end none previous none
   +retrieval> of =number closes 0 :mp-value nil :rt-value 0
   +visual-location> color magenta)

(p reconstruct
   =goal> step recall-start
   ?retrieval> state free
   =visual-location> color magenta
 ==>
   =goal> step next choose t
   -retrieval>)

(p recall
   =goal> step recall-start
   ?retrieval> state free
   ?visual-location> buffer failure
 ==>
   =goal> step next choose nil
   -retrieval>)

;;; Recalling a group. Serial recall asks for the one that lies at the next position. If it does not come, the
;;; other cues must do without it.

(p ask-for-group-here
   =goal> step next - direction "free" > left 0 position =position first =from last =to
          number =number list =list shape =shape
   !eval! (not (<= =from =position =to))
 ==>
   !bind! =first (- =position (parse-integer (subseq =shape (1- =position) =position)) -1)
   !bind! =last (+ =position (or (search "1" (subseq =shape =position)) (- (length =shape) =position)))
   !bind! =start (chunk-slot-value-fct =list 'start-edge)
   !bind! =threshold *group-threshold*
   =goal> step recall-group first =first last =last start =start group none
   +retrieval> of =number opens =first :mp-value nil :rt-value =threshold)

(p take-group-here
   =goal> step recall-group - direction "free"
   =retrieval>
 ==>
   =goal> step next group =retrieval)

(p lose-group
   =goal> step recall-group - direction "free"
   ?retrieval> buffer failure
 ==>
   =goal> step next)

;; Free recall takes whichever group comes, and both edges of the last one are among the cues.
(p ask-for-any-group
   =goal> step next direction "free" > left 0 position =position first =from last =to
          number =number list =list group =group
   !eval! (not (<= =from =position =to))
 ==>
   !bind! =start (chunk-slot-value-fct =list 'start-edge)
   !bind! =opener (or (chunk-slot-value-fct =group 'opening-edge) 'none)
   !bind! =end (or (chunk-slot-value-fct =group 'closing-edge) 'none)
   !bind! =threshold *group-threshold*
   =goal> step recall-group start =start opener =opener end =end
   +retrieval> of =number > opens 0 :mp-value nil :rt-value =threshold)

;; A group that lies just before the last one is gone through backwards.
(p take-any-group
   =goal> step recall-group direction "free" first =was shape =shape
   =retrieval> opens =first
 ==>
   !bind! =last (+ =first (or (search "1" (subseq =shape =first)) (- (length =shape) =first)))
   !bind! =way (if (= (1+ =last) =was) -1 1)
   !bind! =position (if (= =way 1) =first =last)
   =goal> step next group =retrieval first =first last =last position =position way =way)

;; It stops after as many misses as the list had items.
(p miss-group
   =goal> step recall-group direction "free" misses =misses left =left length =length
   ?retrieval> buffer failure
 ==>
   !bind! =more (1+ =misses)
   !bind! =still-left (if (< =more =length) =left 0)
   =goal> step next misses =more left =still-left)

;;; Recalling an item

(p cue-item
   =goal> step next > left 0 left =left position =position <= first =position >= last =position
          first =first last =last list =list group =group previous =previous direction =direction
 ==>
   !bind! =fewer (1- =left)
   !bind! =start (if (= =position 1) (chunk-slot-value-fct =list 'start-edge) 'none)
   !bind! =place (nth (- =position =first) '(place1 place2 place3 place4 place5 place6 place7 place8 place9))
   !bind! =end (or (and (= =position =last) (chunk-slot-value-fct =group 'closing-edge)) 'none)
   !bind! =count (if (equal =direction "backward") (- =position =first) 0)
   !bind! =before (if (equal =direction "backward") 'none =previous)
   =goal> step ask left =fewer start =start opener none place =place end =end previous =before count =count)

;; Backward recall reaches a place by counting from the start of its group.
(p count-off
   =goal> step ask count =count > count 0
 ==>
   !bind! =fewer (1- =count)
   =goal> count =fewer)

(p ask-for-item
   =goal> step ask count 0 kind =kind - kind mixed
 ==>
   =goal> step recall-item
   +retrieval> kind =kind :mp-value nil)

(p ask-for-mixed-item
   =goal> step ask count 0 kind mixed absent =absent
 ==>
   =goal> step recall-item
   +retrieval> - kind nil - kind =absent :mp-value nil)

;; The place brings back only a sound. The other cues must choose among the items that rhyme.
(p sound-out
   =goal> step recall-item
   =retrieval> kind =kind rhyme =rhyme
 ==>
   =goal> step sound-out place none
   +retrieval> kind =kind rhyme =rhyme)

(p take-item
   =goal> step sound-out position =position way =way
   =retrieval> item =item
 ==>
   !bind! =onward (+ =position =way)
   =goal> step match item =item position =onward)

(p miss-item
   =goal> step recall-item position =position way =way
   ?retrieval> buffer failure
 ==>
   !bind! =onward (+ =position =way)
   =goal> step match item nil position =onward previous none)

;;; Reconstruction: the item that came if it is still on offer, and otherwise any that is.

(p match
   =goal> step match choose t item =item
   ?manual> state free
   ?vocal> state free
 ==>
   =goal> step find
   +visual-location> color magenta value =item)

(p match-nothing
   =goal> step match choose t item nil
   ?manual> state free
   ?vocal> state free
 ==>
   =goal> step find
   +visual-location> color magenta)

(p guess
   =goal> step find
   ?visual-location> buffer failure
 ==>
   +visual-location> color magenta)

(p attend-choice
   =goal> step find
   =visual-location> color magenta
   ?visual> state free
 ==>
   =goal> step read
   +visual> isa move-attention screen-pos =visual-location)

(p read-choice
   =goal> step read
   =visual> value =item
 ==>
   =goal> step give item =item
   +retrieval> item =item
   +visual> isa clear)

;;; Responding. The model recognises what it gives, and that is when the anti-Hebbian step suppresses it.

(p give
   =goal> step match choose nil item =item
 ==>
   =goal> step give
   +retrieval> item =item)

(p prepare-item
   =goal> step give
   =retrieval>
 ==>
   =goal> step act previous =retrieval)

(p prepare-pass
   =goal> step match choose nil item nil - direction "free"
 ==>
   =goal> step act)

(p go-on
   =goal> step match item nil direction "free"
 ==>
   =goal> step next)

;; The hands and the voice wait for each other, so that responses keep their order.
(p key
   =goal> step act item =item
   !eval! (= (length =item) 1)
   ?manual> preparation free
   ?vocal> state free
 ==>
   =goal> step next item nil
   +manual> isa press-key key =item)

(p say
   =goal> step act item =item
   !eval! (> (length =item) 1)
   ?manual> state free
   ?vocal> state free
 ==>
   =goal> step next item nil
   +vocal> isa speak string =item)

(p pass
   =goal> step act item nil
   ?manual> preparation free
   ?vocal> state free
 ==>
   =goal> step next
   +manual> isa press-key key "space")

(p finish
   =goal> step next left 0
   ?manual> state free
   ?vocal> state free
 ==>
   =goal> step rest
   +manual> isa press-key key "return")

;; If the next list begins, the time for recall has run out.
(p see-next-list
   =goal> direction =direction - step rest
   =visual-location> - color magenta
 ==>
   =goal> step rest
   =visual-location>)

(p hear-next-list
   =goal> direction =direction - step rest
   =aural-location> location external
 ==>
   =goal> step rest
   =aural-location>)

(spp (see-next-list hear-next-list) :u 1)
(spp begin-recall :at 0.452)
(spp-fct `((prepare-item prepare-pass count-off) :at ,*response*))
)
